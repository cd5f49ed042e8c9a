// Commits the files whose chunks a page's script has sent. See chunk_uploads.cpp.
//
// The body has the form's fields as a text, and then for each file its name, its size, the count of
// its chunks, and each chunk's id and size. With the field "only_check" it has no chunks yet, and
// the answer names the files that need not be sent.
#include <fmt/format.h>

#include <ranges>
#include <set>

#include "fcgi/api/api.h"
#include "fcgi/api/committing.h"
#include "fcgi/api/upload_body.h"
#include "fcgi/error_response.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/glob.h"
#include "lib/content/path.h"
#include "lib/remote/reading.h"
#include "lib/remote/sending.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kMaxFileListBytes = 24 << 20;
constexpr std::uint64_t kMaxFieldBytes = 128 << 10;

struct UploadedFile {
  std::string name;  // As the script gave it. That of an empty folder ends in '/'.
  std::string path;
  std::uint64_t size = 0;
  ChunkList chunks;
};

std::vector<UploadedFile> read_files(Visit& visit, UploadBody& body) {
  std::vector<UploadedFile> files;
  std::set<std::string> names;
  while (!body.at_end()) {
    UploadedFile file{.name = body.sized(kMaxFieldBytes)};
    file.path = visit.flag("is_folder") ? join_path(visit.path(), file.name) : visit.path();
    file.size = body.number();
    for (std::uint64_t count = body.number(); count > 0; --count) {
      file.chunks.push_back({body.chunk_id(), body.number()});
    }
    if (!names.insert(file.path).second) {
      throw Error(Code::kInvalid, "two of the files would be " + quote(file.path), "",
                  "choose only one of them");
    }
    files.push_back(std::move(file));
    UploadBody::require(files.size() <= api::kPageItems);
  }
  UploadBody::require(!files.empty());
  return files;
}

// Sends the lists of the file's chunks, and returns its id.
Id assemble(Visit& visit, UploadedFile& file) {
  UploadBody::require(!file.chunks.empty());
  if (file.size <= kSmallFileBytes) {
    UploadBody::require(file.chunks.size() == 1 && file.chunks[0].size == file.size);
    return file.chunks[0].id;
  }
  const auto levels = build_lists(std::move(file.chunks));
  UploadBody::require(levels.back()[0].piece.size == file.size);
  std::vector<remote::Outgoing> lists;
  for (const std::vector<ListObject>& level : levels) {
    for (const ListObject& list : level) {
      lists.push_back({list.piece.id, list.bytes});
    }
  }
  remote::send_objects(visit.session(), lists);
  return levels.back()[0].piece.id;
}

// The ignore rules of a branch, by their folders.
class Ignores {
 public:
  Ignores(Visit& visit, const std::string& branch, const std::vector<std::string>& paths) {
    // In reverse order of their names, .flrignore comes after .gitignore, and so wins.
    const auto files = visit.call(api::RuleFiles{branch, paths}).files;
    for (const api::RuleFile& file : std::views::reverse(files)) {
      if (std::ranges::count(kIgnoreFiles, base_name(file.path)) > 0) {
        rules_[std::string(parent_path(file.path))].add_file(file.text);
      }
    }
  }

  [[nodiscard]] bool cover(std::string_view path, bool is_folder = false) const {
    if (path.empty() || cover(parent_path(path), true)) {
      return !path.empty();
    }
    // The nearest folder that has a rule for it decides.
    for (std::string_view folder = path; !folder.empty();) {
      folder = parent_path(folder);
      const auto rules = rules_.find(folder);
      const auto verdict = rules == rules_.end()
                               ? IgnoreRules::Verdict::kNoMatch
                               : rules->second.judge(path_below(folder, path), is_folder);
      if (verdict != IgnoreRules::Verdict::kNoMatch) {
        return verdict == IgnoreRules::Verdict::kIgnore;
      }
    }
    return false;
  }

 private:
  std::map<std::string, IgnoreRules, std::less<>> rules_;
};

// For example: "'a', 'b', 'c' and 4 more".
std::string some_names(const std::vector<std::string>& names) {
  constexpr std::size_t kNamed = 5;
  constexpr std::size_t kMaxLetters = 80;
  std::vector<std::string> quoted;
  for (const std::string& name : names | std::views::take(kNamed)) {
    quoted.push_back(quote(name.size() > kMaxLetters ? base_name(name) : name));
  }
  return fmt::format(
      "{}{}", fmt::join(quoted, ", "),
      names.size() > kNamed ? fmt::format(" and {} more", names.size() - kNamed) : "");
}

// Works out which of the files change something.
class UploadPlan {
 public:
  UploadPlan(Visit& visit, const std::string& branch, std::vector<UploadedFile> files)
      : visit_(visit),
        head_(visit.call(api::Resolve::head_of(branch)).revision.number),
        is_single_(files.size() == 1) {
    // 1. Leave out what is never committed.
    std::vector<std::string> paths;
    std::erase_if(files, [&](const UploadedFile& file) {
      const bool is_unfit =
          file.name.ends_with('/') || std::ranges::any_of(split(file.path, '/'), is_reserved_name);
      if (is_unfit) {
        left_out.push_back(file.name);
      } else {
        check_path(paths.emplace_back(file.path));
      }
      return is_unfit;
    });
    if (files.empty()) {
      return;
    }

    // 2. Compare each of the others with the newest version, and with the user's own.
    newest_ = remote::files_at(visit.session(), head_, paths);
    // After a refusal, the user may choose to replace the versions that it told them about.
    if (const std::uint64_t chosen = visit.number("replace"); chosen != 0) {
      replaced_ = remote::files_at(visit.session(), chosen, paths);
    }
    const Ignores ignores(visit, branch, paths);
    for (UploadedFile& file : files) {
      // A file that the user has picked by itself is wanted, whatever the rules say.
      const bool came_with_folder = file.name.find('/') != std::string::npos;
      if (came_with_folder && !newest_.contains(file.path) && ignores.cover(file.path)) {
        left_out.push_back(file.name);
      } else {
        add(file);
      }
    }
    refuse_to_lose_work();
  }

  std::vector<Change> changes;
  std::vector<std::string> left_out;  // By the script's names.
  std::size_t unchanged = 0;

 private:
  using Files = std::map<std::string, Entry>;

  static std::optional<Entry> find_in(const Files& files, const std::string& path) {
    const auto found = files.find(path);
    return found == files.end() ? std::nullopt : std::optional(found->second);
  }

  void add(UploadedFile& file) {
    const std::optional<Entry> newest = find_in(newest_, file.path);
    const std::optional<Entry> taken = visit_.call(api::LastFetch{file.path}).file;
    Entry after = placeholder(newest, file.size);
    const bool has_content = !visit_.flag("only_check");
    if (has_content) {
      after.id = assemble(visit_, file);
    }

    // Until its content is known, one of several files may be unchanged if it has the same size.
    const auto equals = [&](const std::optional<Entry>& other) {
      return other &&
             (has_content ? other->id == after.id : !is_single_ && other->size == after.size);
    };
    // A file that is as the user took it must not undo what others have done to it since.
    if (equals(newest) || (!is_single_ && equals(taken))) {
      ++unchanged;
      return;
    }
    const bool is_new = !newest && visit_.flag("is_folder");
    const auto seen = replaced_ ? find_in(*replaced_, file.path) : taken;
    if (!is_new && !has_same_content(seen, newest)) {
      at_risk_.push_back({file.path, taken, newest});
    }
    changes.push_back({file.path, newest, after});
  }

  void refuse_to_lose_work() {
    if (at_risk_.empty()) {
      return;
    }
    const Change& first = at_risk_[0];
    const Error error = would_lose_work(visit_, first.path, head_, first.before.has_value(),
                                        first.after.has_value());
    std::vector<std::string> others;
    for (const Change& change : at_risk_ | std::views::drop(1)) {
      others.push_back(change.path);
    }
    const std::string also = others.empty() ? ""
                                            : ". You have not seen the newest version of " +
                                                  some_names(others) + " either";
    throw Error(error.code(), error.what(), error.cause() + also, error.details());
  }

  Visit& visit_;
  const std::uint64_t head_;
  const bool is_single_;
  Files newest_;
  std::optional<Files> replaced_;
  std::vector<Change> at_risk_;  // From the version that the user took to the newest.
};

std::string upload_in_words(const UploadPlan& plan, const Landed& outcome) {
  std::string words = fmt::format("Uploaded {} as revision {}.",
                                  plan.changes.size() == 1 ? quote(plan.changes[0].path)
                                                           : count_of(plan.changes.size(), "file"),
                                  outcome.revision);
  if (plan.unchanged > 0) {
    words += fmt::format(" You had not changed {}.", count_of(plan.unchanged, "other file"));
  }
  if (!plan.left_out.empty()) {
    words += fmt::format(" Left out as ignored, empty or reserved: {}.", some_names(plan.left_out));
  }
  return words + remarks_on(outcome);
}

}  // namespace

Response commit_uploaded_files(Visit& visit) {
  UploadBody body(visit, kMaxFileListBytes);
  visit.request.form = parse_parameters(body.sized(kMaxFieldBytes));
  std::vector<UploadedFile> files = read_files(visit, body);
  api::Commit commit = begin_commit(visit);
  commit.message = visit.required("message");
  const UploadPlan plan(visit, commit.branch, std::move(files));
  commit.changes = plan.changes;

  if (plan.changes.empty() && plan.unchanged == 0) {
    throw Error(Code::kInvalid, "there is nothing to upload",
                "these are ignored, empty or reserved: " + some_names(plan.left_out),
                "choose other files");
  }
  if (visit.flag("only_check")) {
    if (!commit.changes.empty()) {
      check_commit(visit, commit);
    }
    return json_response(
        Data{{"left_out", nymph::Array(plan.left_out.begin(), plan.left_out.end())}});
  }
  if (commit.changes.empty()) {
    throw nothing_changed();
  }

  const Landed outcome = land(visit, std::move(commit));
  api::RecordFetch taken{plan.changes[0].path, outcome.revision};
  for (const Change& change : plan.changes | std::views::drop(1)) {
    taken.more_paths.push_back(change.path);
  }
  record_fetch(visit, taken);
  visit.confirm(upload_in_words(plan, outcome));
  return upload_reply(visit);
}

}  // namespace flr::web
