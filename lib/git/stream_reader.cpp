#include "lib/git/stream_reader.h"

#include <fmt/core.h>

#include <unordered_map>

#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/git/syntax.h"
#include "lib/git/tree_draft.h"

namespace flr::git {
namespace {

constexpr const char* kWholeHistoryHint =
    "export the whole history with its content; an import adds only what is new";

// What a mark or a ref stands for: a blob, a commit, a tag of either, or nothing yet.
struct Target {
  std::optional<std::size_t> blob;
  Id revision;
  Id tree;
  std::vector<api::Annotation> annotations;
};

std::string start_of(std::string_view line) {
  constexpr std::size_t kMaxShown = 60;
  return quote(line.substr(0, kMaxShown));
}

std::string path_from(std::string_view& rest, bool is_first_of_two = false) {
  std::optional<std::string> path = take_path(rest, is_first_of_two);
  if (!path) {
    throw malformed("a path is missing, or wrongly quoted");
  }
  return std::move(*path);
}

class StreamReader {
 public:
  StreamReader(StreamInput& input, Sink& sink, Flaws flaws)
      : input_(input), sink_(sink), flaws_(flaws) {}

  std::vector<api::WholeRef> run() {
    while (input_.peek() && *input_.peek() != "done") {
      read_command();
    }
    if (!input_.peek() && (expects_done_ || ends_with_blob_)) {
      throw cut_off(expects_done_ ? "before its 'done' command" : "after a blob");
    }

    // If commits were made on a ref that is also an annotated tag, the tag wins.
    for (auto& [name, tag] : tags_) {
      refs_[name] = std::move(tag);
    }
    std::vector<api::WholeRef> refs;
    for (auto& [name, target] : refs_) {
      if (target.revision) {
        refs.push_back({name, target.revision, std::move(target.annotations)});
      } else if (target.blob) {
        sink_.note_difference(name, "left out: it names a file, and no commit");
      }
    }
    return refs;
  }

 private:
  void read_command() {
    const std::string line = input_.take("").value();
    const std::string word(line.begin(), std::ranges::find(line, ' '));
    const std::string rest = line.substr(std::min(word.size() + 1, line.size()));
    ends_with_blob_ = line == "blob" || (ends_with_blob_ && line.empty());
    if (line == "blob") {
      const auto mark = take_mark();
      const std::size_t blob = read_blob();
      sink_.name_blob(blob, git_id_);
      set_mark(mark, {.blob = blob});
    } else if (word == "commit") {
      read_commit(ref_named(rest));
    } else if (word == "tag") {
      read_tag(rest);
    } else if (word == "reset") {
      read_reset(ref_named(rest));
    } else if (word == "alias") {
      const auto mark = take_mark();
      set_mark(mark, find(required("to ")));
    } else if (word == "feature") {
      read_feature(rest);
    } else if (!line.empty() && word != "checkpoint" && word != "progress" && word != "option") {
      throw malformed(start_of(line) + " is not a command that can be imported",
                      "pass what 'git fast-export --all' writes");
    }
  }

  void read_feature(const std::string& feature) {
    expects_done_ |= feature == "done";
    const bool is_harmless = feature == "done" || feature == "force" || feature == "notes" ||
                             feature.starts_with("date-format=raw") ||
                             feature.starts_with("export-marks=");
    if (!is_harmless) {
      throw malformed("the feature " + start_of(feature) + " is not supported",
                      "pass the stream through 'git fast-import', then use --git");
    }
  }

  void read_commit(const std::string& ref) {
    const auto mark = take_mark();
    RevisionContent content = read_description();

    // Without `from`, a commit continues its branch. A new branch starts with no files.
    const std::optional<std::string> from = input_.take("from ");
    const Target base = from ? find_commit(*from) : refs_[ref];
    if (base.revision) {
      content.parents.push_back(base.revision);
    }
    while (const auto merged = input_.take("merge ")) {
      if (const Id parent = find_commit(*merged).revision) {
        content.parents.push_back(parent);
      }
    }

    TreeDraft draft(sink_, base.tree);
    while (read_file_command(draft)) {
    }
    const EditedTree edited = draft.finish();
    for (const NewTree& tree : edited.trees) {
      sink_.add_tree(tree);
    }
    content.tree = edited.root;
    sink_.add_revision(content, draft.sources());
    refs_[ref] = {.revision = content.id(), .tree = content.tree};
    sink_.name_revision(refs_[ref].revision, git_id_);
    set_mark(mark, refs_[ref]);
  }

  RevisionContent read_description() {
    RevisionContent content;
    const auto signature = [this](const std::string& text) {
      const std::optional<Signature> person =
          flaws_ == Flaws::kMend ? mended_signature(text) : parse_signature(text);
      if (!person) {
        throw malformed(start_of(text) + " is not 'NAME <EMAIL> SECONDS ZONE'");
      }
      return *person;
    };
    const std::optional<std::string> author = input_.take("author ");
    content.author = author ? signature(*author) : Signature();
    content.committer = signature(required("committer "));
    content.author = author ? content.author : content.committer;
    while (input_.take("gpgsig ")) {
      input_.take_text(kMaxMessageBytes);
      sink_.note_difference(git_id_.empty() ? input_.position() : git_id_,
                            std::string(kSignatureDropped));
    }
    content.encoding = one_field(input_.take("encoding ").value_or(""));
    content.message = input_.take_text(kMaxMessageBytes);
    return content;
  }

  // Reads one command that changes the commit's files. Returns false if there are no more.
  bool read_file_command(TreeDraft& draft) {
    if (const auto modify = input_.take("M ")) {
      read_modify(draft, *modify);
    } else if (const auto removal = input_.take("D ")) {
      std::string_view rest = *removal;
      draft.remove_unless_replaced(path_from(rest));
    } else if (const auto rename = input_.take("R ")) {
      read_copy(draft, *rename, true);
    } else if (const auto copy = input_.take("C ")) {
      read_copy(draft, *copy, false);
    } else if (input_.peek() == "deleteall") {
      input_.take("");
      draft.remove("");
    } else {
      return false;
    }
    return true;
  }

  static void read_copy(TreeDraft& draft, std::string_view rest, bool is_rename) {
    const std::string from = path_from(rest, true);
    if (!draft.copy(from, path_from(rest), is_rename)) {
      throw malformed("the commit has no " + quote(from));
    }
  }

  void read_modify(TreeDraft& draft, std::string_view rest) {
    const std::string mode_text = path_from(rest, true);
    const std::string source = path_from(rest, true);
    const std::string path = path_from(rest);
    const std::optional<Mode> mode = parse_mode(mode_text);
    if (!mode) {
      throw malformed(start_of(mode_text) + " is not the mode of a file, symlink or submodule");
    }
    if (flaws_ == Flaws::kMend && !is_valid_path(path)) {
      sink_.note_difference(path, "left out: FLR cannot hold a path of that name or length");
      return;
    }
    const std::size_t blob = mode == Mode::kSubmodule ? submodule_blob(source) : file_blob(source);
    const Piece piece = sink_.use_blob(blob, path, draft.previous(path));
    const Entry entry{*mode, piece.id, piece.size};
    entry.check();
    draft.put(path, entry);
  }

  std::size_t submodule_blob(const std::string& source) {
    const std::string id = ascii_lower(source);
    if (!is_git_id(id)) {
      throw malformed("a submodule's " + start_of(source) + " is not a commit's id");
    }
    return sink_.add_blob(id.size(),
                          [&id](std::span<char> into) { id.copy(into.data(), into.size()); });
  }

  std::size_t file_blob(const std::string& source) {
    if (source == "inline") {
      return read_blob();
    }
    const Target target = find(source);
    if (!target.blob || !target.annotations.empty()) {
      throw malformed(start_of(source) + " is not a blob");
    }
    return *target.blob;
  }

  std::size_t read_blob() {
    std::size_t blob = 0;
    input_.take_data(
        [&](std::uint64_t size, const ReadData& read) { blob = sink_.add_blob(size, read); });
    return blob;
  }

  void read_tag(const std::string& name) {
    constexpr std::size_t kMaxNestedTags = 20;
    const std::string ref = ref_named(std::string(api::kTagPrefix) + name);
    const auto mark = take_mark();
    Target tag = find(required("from "));
    if ((!tag.revision && !tag.blob) || tag.annotations.size() == kMaxNestedTags) {
      throw malformed("the tag names nothing, or is nested too deeply");
    }
    input_.take("original-oid ");
    const std::string tagger = one_field(input_.take("tagger ").value_or(""));
    tag.annotations.push_back({name, tagger, input_.take_text(kMaxMessageBytes)});
    set_mark(mark, tag);
    tags_[ref] = std::move(tag);
  }

  void read_reset(const std::string& ref) {
    const std::optional<std::string> from = input_.take("from ");
    refs_[ref] = from ? find_commit(*from) : Target();
    if (from && !refs_[ref].revision) {
      tags_.erase(ref);
    }
  }

  std::string required(std::string_view prefix) {
    std::optional<std::string> rest = input_.take(prefix);
    if (!rest) {
      throw input_.peek() ? malformed("expected " + quote(trim(prefix)))
                          : cut_off("before " + quote(trim(prefix)));
    }
    return std::move(*rest);
  }

  static std::string one_field(std::string text) {
    if (!is_one_field(text)) {
      throw malformed(start_of(text) + " is too long, or holds a NUL");
    }
    return text;
  }

  static std::string ref_named(const std::string& name) {
    if (!is_ref_name(name)) {
      throw malformed(start_of(name) + " cannot be the name of a ref");
    }
    return name;
  }

  std::optional<std::uint64_t> take_mark() {
    const std::optional<std::string> text = input_.take("mark :");
    const auto mark = text ? parse_number(*text) : std::nullopt;
    if (text && !mark) {
      throw malformed("a mark is not a number");
    }
    git_id_ = input_.take("original-oid ").value_or("");
    return mark;
  }

  void set_mark(const std::optional<std::uint64_t>& mark, Target target) {
    if (mark) {
      marks_[*mark] = std::move(target);
    }
  }

  // `name` is a mark, a ref that this stream has set, or git's all-zero id.
  Target find(const std::string& name) {
    const auto mark = name.starts_with(':') ? parse_number(name.substr(1)) : std::nullopt;
    if (mark && marks_.contains(*mark)) {
      return marks_.at(*mark);
    }
    const std::string ref = name.ends_with("^0") ? name.substr(0, name.size() - 2) : name;
    if (refs_.contains(ref)) {
      return refs_.at(ref);
    }
    if (is_git_id(name) && name.find_first_not_of('0') == std::string::npos) {
      return {};
    }
    throw malformed(start_of(name) + " is not in the stream", kWholeHistoryHint);
  }

  Target find_commit(const std::string& name) {
    Target target = find(name);
    if (target.blob || !target.annotations.empty()) {
      throw malformed(start_of(name) + " is not a commit");
    }
    return target;
  }

  StreamInput& input_;
  Sink& sink_;
  const Flaws flaws_;
  std::unordered_map<std::uint64_t, Target> marks_;
  std::map<std::string, Target> refs_;
  std::map<std::string, Target> tags_;  // Only the annotated tags.
  bool expects_done_ = false;
  bool ends_with_blob_ = false;  // An export never ends with a blob, so such a stream was cut off.
  std::string git_id_;  // The id in git of the current blob or commit, if the stream gives it.
};

}  // namespace

std::vector<api::WholeRef> read_stream(ByteSource source, Sink& sink, Flaws flaws) {
  StreamInput input(std::move(source));
  try {
    return StreamReader(input, sink, flaws).run();
  } catch (const Error& error) {
    throw error.within(
        fmt::format("cannot import the stream past {}; no branch has moved", input.position()));
  }
}

}  // namespace flr::git
