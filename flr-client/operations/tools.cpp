#include "flr-client/operations/tools.h"

#include <algorithm>
#include <set>

#include "flr-client/transfer/upload.h"
#include "flr-client/workcopy/changes.h"
#include "flr-client/workcopy/plan.h"
#include "flr-client/workcopy/revert.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/tool_choice.h"
#include "lib/base/bytes.h"
#include "lib/base/progress.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/merge/text_merge.h"
#include "lib/os/machine.h"
#include "lib/os/paths.h"
#include "lib/remote/fetching.h"

namespace flr::client::operations {
namespace {

// The versions of one file that a tool is given. They lie in .flr, and go when this object does.
class ToolFiles {
 public:
  ToolFiles(LocalPath root, std::string_view path)
      : root_(std::move(root)), name_(base_name(path)) {}
  ToolFiles(const ToolFiles&) = delete;
  ~ToolFiles() {
    try {
      remove_tree(root_ / folder_);
    } catch (const std::exception&) {
      // The tool may still have one of them open. They are only copies.
    }
  }

  // Where the version for a place such as "old" lies, from the working copy's root. It keeps the
  // file's name, which tells many tools what it is.
  std::string place(std::string_view name) {
    std::string path = fmt::format("{}/{}/{}", folder_, name, name_);
    by_place[fmt::format("{{{}}}", name)] = root_ / path;
    return path;
  }

  // Without a version, the file is empty.
  void add_committed(WorkingCopy& copy, std::string_view name,
                     const std::optional<Entry>& version) {
    const File file = copy.disk().create(place(name), Mode::kFile);
    if (version && version->size <= kSmallFileBytes) {
      file.write(copy.contents().read(*version));
    } else if (version) {
      Progress progress(copy.observer(), "Receiving", version->size);
      remote::stream_file(copy.server().session(), *version, [&](std::string_view bytes) {
        file.write(bytes);
        progress.advance(bytes.size());
      });
    }
  }

  void add_copy(WorkingCopy& copy, std::string_view name, const std::string& source) {
    copy.disk().copy(source, place(name), Mode::kFile, [](std::uint64_t /*bytes*/) {});
  }

  std::map<std::string, LocalPath> by_place;

 private:
  const LocalPath root_;
  const std::string name_;
  const std::string folder_ = fmt::format("{}/tool-{}", kControlFolder, to_hex(random_bytes(4)));
};

const Tool* tool_or_warning(WorkingCopy& copy, const ToolChoice& tools, const std::string& path) {
  const Tool* tool = tools.tool_for(path);
  if (tool == nullptr) {
    copy.warn(fmt::format("no tool is chosen for {}; {}", copy.quoted(path), tools.advice()));
  }
  return tool;
}

Entry content_of(WorkingCopy& copy, const std::string& path) {
  FileState file{.path = path, .disk = copy.disk().examine(path)};
  if (!file.has_file()) {
    return {};
  }
  hash_files(copy, std::array{&file});
  return file.content.value();
}

// One run of a merge tool, in three steps. The working copy is opened for the first and the last.
class ToolMerge {
 public:
  ToolMerge(const Context& context, std::string path)
      : context_(context), path_(std::move(path)), files_(real_path(context.root), path_) {}

  bool run(const ToolChoice& tools) {
    const Tool* tool = write_versions(tools);
    if (tool == nullptr) {
      return false;
    }
    // A tool that is given no {result} changes {mine}.
    const auto names_result = [](const std::string& word) {
      return word.find("{result}") != std::string::npos;
    };
    const std::string result =
        files_.place(std::ranges::any_of(tool->words, names_result) ? "result" : "mine");
    const std::optional<DiskFile> before = Disk(context_.root).examine(result);
    const int status = tool->run(files_.by_place);
    WorkingCopy copy(context_, WorkingCopy::Use::kChange);
    if (const auto problem = problem_with(copy, result, status, before.value().stamp)) {
      copy.warn(fmt::format("{} stays in conflict: {}", copy.quoted(path_), *problem));
      return false;
    }
    take_result(copy, result);
    return true;
  }

 private:
  const Tool* write_versions(const ToolChoice& tools) {
    WorkingCopy copy(context_, WorkingCopy::Use::kChange);
    const FileState file = inspect(copy, path_);
    conflict_ = *file.row.conflict;
    const bool is_text = conflict_.kind == ConflictKind::kText;
    const std::optional<std::string> my_text =
        is_text ? copy.index().kept_versions.find(*conflict_.mine) : std::nullopt;
    if ((is_text ? !my_text : conflict_.kind != ConflictKind::kWholeFile) || !file.has_file() ||
        file.disk->mode == Mode::kSymlink) {
      copy.warn(copy.quoted(path_) + " does not have two versions that a tool could merge");
      return nullptr;
    }
    const Tool* tool = tool_or_warning(copy, tools, path_);
    if (tool == nullptr) {
      return nullptr;
    }
    if (!conflict_.base) {
      copy.warn(copy.quoted(path_) + " has no known common version, so the tool gets an empty one");
    }
    files_.add_committed(copy, "base", conflict_.base);
    files_.add_committed(copy, "theirs", conflict_.theirs);
    files_.add_copy(copy, "result", path_);
    if (my_text) {
      copy.disk().write(files_.place("mine"), Mode::kFile, *my_text);
    } else {
      files_.add_copy(copy, "mine", path_);
    }
    // From now on, saving either file is sure to change its stamp.
    copy.disk().clock_after(copy.disk().examine(files_.place("mine")).value().stamp.ctime);
    return tool;
  }

  std::optional<std::string> problem_with(WorkingCopy& copy, const std::string& result, int status,
                                          const Stamp& before) {
    const std::optional<DiskFile> file = copy.disk().examine(result);
    if (status != 0) {
      return fmt::format("the tool ended with status {}", status);
    }
    if (!file || !file->is_storable() || file->mode == Mode::kSymlink || file->stamp == before) {
      return "the tool saved no result";
    }
    if (file->stamp.size <= kMaxTextBytes &&
        has_conflict_markers(copy.disk().read(result, Mode::kFile))) {
      return "the tool's result has conflict markers";
    }
    return *copy.index().find(path_).conflict == conflict_
               ? std::nullopt
               : std::optional("its conflict changed while the tool ran");
  }

  void take_result(WorkingCopy& copy, const std::string& result) {
    Plan plan(copy, "resolve");
    const FileState& file = plan.before(path_);
    Entry merged = content_of(copy, result);
    merged.mode =
        file.has_file() && file.disk->mode == Mode::kExecutable ? Mode::kExecutable : Mode::kFile;
    Tracked row = file.row;
    row.conflict = {};
    row.present = true;
    plan.set_copy(path_, result, merged);
    plan.set_row(path_, row);
    if (!plan_drop_beside(plan, conflict_.beside, conflict_.theirs)) {
      copy.warn(copy.quoted(conflict_.beside) + " holds uncommitted work, so it stays");
    }
    const bool drops_edits =
        conflict_.kind == ConflictKind::kText && has_lines_of_its_own(copy, file, result);
    plan.apply(copy.position());
    if (drops_edits) {
      copy.warn(fmt::format("the tool's result lacks what you wrote in {} since the conflict arose",
                            copy.quoted(path_)),
                {Reason::kToolDroppedEdits, {path_}});
    }
  }

  // Most tools start from the two sides, and never read the file with the markers.
  bool has_lines_of_its_own(WorkingCopy& copy, const FileState& file, const std::string& result) {
    const auto text_at = [&](const std::string& path) {
      const std::optional<DiskFile> found = copy.disk().examine(path);
      const bool is_readable = found && found->is_storable() && found->stamp.size <= kMaxTextBytes;
      return is_readable ? copy.disk().read(path, found->mode) : "";
    };
    const std::array texts = {text_at(result), text_at(files_.place("theirs")),
                              copy.index().kept_versions.find(*conflict_.mine).value_or("")};
    std::set<std::string_view> known;
    for (const std::string& text : texts) {
      std::ranges::copy(typed_lines(text), std::inserter(known, known.end()));
    }
    const std::string marked = text_at(file.path);
    return std::ranges::any_of(typed_lines(marked), [&](std::string_view line) {
      return !known.contains(line) &&
             !is_one_of(line.substr(0, 7), {"<<<<<<<", "=======", ">>>>>>>"});
    });
  }

  const Context& context_;
  const std::string path_;
  ToolFiles files_;
  Conflict conflict_;
};

std::vector<std::string> conflicts_in(const Context& context,
                                      const std::vector<std::string>& typed) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::vector<std::string> paths = copy.checked_paths(typed);
  require_tracked(copy, paths);
  std::vector<FileState> files = copy.index().marked_rows();
  const PathSet named(paths);
  std::erase_if(files, [&](const FileState& file) {
    return !file.row.conflict || !named.contains(file.path);
  });
  if (files.empty()) {
    throw Error(Code::kInvalid, "nothing to resolve", "there is no conflict there",
                {Reason::kNoConflict, paths});
  }
  return paths_in(files);
}

}  // namespace

std::vector<std::string> diff_with_tools(const Context& context,
                                         const std::optional<std::string>& range,
                                         const std::vector<std::string>& paths) {
  const ToolChoice tools(ToolUse::kDiff);
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const Changes changes = find_changes(copy, range, copy.checked_paths(paths));
  copy.unlock();
  std::vector<std::string> shown;
  for (const Change& change : changes.list) {
    const Tool* tool = tool_or_warning(copy, tools, change.path);
    if (tool == nullptr) {
      continue;
    }
    ToolFiles files(copy.root(), change.path);
    files.add_committed(copy, "old", change.before);
    if (changes.is_on_disk && change.after && change.after->is_regular()) {
      files.by_place["{new}"] = copy.root() / change.path;
    } else if (changes.is_on_disk && change.after) {
      copy.disk().write(files.place("new"), Mode::kFile,
                        copy.disk().read(change.path, Mode::kSymlink));
    } else {
      files.add_committed(copy, "new", change.after);
    }
    // Many tools say with a status of 1 that the files differ.
    if (const int status = tool->run(files.by_place); status > 1) {
      copy.warn(
          fmt::format("the tool for {} ended with status {}", copy.quoted(change.path), status));
    }
    shown.push_back(change.path);
  }
  return shown;
}

std::vector<std::string> usual_merge_tool() {
  return read_usual_merge_tool();
}

void set_usual_merge_tool(const std::vector<std::string>& words) {
  write_usual_merge_tool(words);
}

ToolOutcome resolve_with_tools(const Context& context, const std::vector<std::string>& paths) {
  const std::vector<std::string> conflicts = conflicts_in(context, paths);
  const ToolChoice tools(ToolUse::kMerge);
  ToolOutcome outcome;
  for (const std::string& path : conflicts) {
    (ToolMerge(context, path).run(tools) ? outcome.resolved : outcome.left).push_back(path);
  }
  return outcome;
}

}  // namespace flr::client::operations
