#include "flr-client/workcopy/ignores.h"

#include "flr-client/workcopy/origin.h"
#include "flr-client/workcopy/view.h"
#include "lib/api/lock_calls.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/os/disk_file.h"

namespace flr::client {

// A submodule's .git is a file, which names the real one.
bool is_repository(Disk& disk, const std::string& folder) {
  const std::optional<DiskFile> git = disk.examine(join_path(folder, ".git"));
  const std::string control = join_path(folder, kControlFolder);
  return (git && (!git->is_folder() || disk.examine(join_path(folder, ".git/HEAD")))) ||
         disk.examine(join_path(control, kIndexFile)) ||
         disk.examine(join_path(control, kOriginFile));
}

Ignores::Ignores(Index& index) {
  const View view = index.positions.get().view;
  std::map<std::string, std::string> files;
  for (api::RuleFile& file : index.last_answers.rule_files()) {
    if (!view.contains(file.path)) {
      files.emplace(std::move(file.path), std::move(file.text));
    }
  }
  outside_view_ = std::make_shared<const decltype(files)>(std::move(files));
}

Ignores Ignores::inside(Disk& disk, const std::string& folder, bool may_have_rules) const {
  Ignores inner = *this;
  inner.everything_ = !folder.empty() && ignores(folder, true);
  if (!inner.everything_ && !folder.empty() && may_have_rules && is_repository(disk, folder)) {
    inner.everything_ = true;
    inner.repository_ = folder;
  }
  if (inner.everything_) {
    return inner;
  }

  IgnoreRules rules;
  for (const std::string_view name : kIgnoreFiles) {
    const std::string path = join_path(folder, name);
    if (const auto found = outside_view_->find(path); found != outside_view_->end()) {
      rules.add_file(found->second);
    }
    const auto file = may_have_rules ? disk.examine(path) : std::nullopt;
    if (!file || !file->is_storable() || file->mode == Mode::kSymlink) {
      continue;
    }
    const auto text = file->stamp.size <= kMaxIgnoreFileBytes
                          ? decode_text(disk.read(path, file->mode))
                          : std::nullopt;
    if (!text) {
      throw Error(Code::kInvalid, "cannot read the rules in " + quote(path),
                  "it is not a text file of at most " + human_bytes(kMaxIgnoreFileBytes) +
                      ", in one encoding",
                  "save it as UTF-8, with one pattern a line");
    }
    if (ends_lines_with_bare_cr(*text)) {
      throw Error(Code::kInvalid, "cannot read the rules in " + quote(path),
                  "its lines end in a bare CR", "save it with LF or CRLF");
    }
    rules.add_file(*text);
  }
  if (!rules.empty()) {
    inner.innermost_ = std::make_shared<const Level>(Level{folder, std::move(rules), innermost_});
  }
  return inner;
}

Ignores Ignores::around(Disk& disk, std::string_view path) const {
  if (path.empty()) {
    return *this;
  }
  const std::string folder(parent_path(path));
  return around(disk, folder).inside(disk, folder);
}

bool Ignores::ignores(std::string_view path, bool is_folder) const {
  for (const Level* level = innermost_.get(); level != nullptr && !everything_;
       level = level->above.get()) {
    const auto verdict = level->rules.judge(path_below(level->folder, path), is_folder);
    if (verdict != IgnoreRules::Verdict::kNoMatch) {
      return verdict == IgnoreRules::Verdict::kIgnore;
    }
  }
  return everything_;
}

std::optional<std::string> why_ignored(Index& index, Disk& disk, const std::string& path) {
  const std::optional<DiskFile> file = disk.examine(path);
  if (!file) {
    return std::nullopt;
  }
  const Ignores around = Ignores(index).around(disk, path);
  if (!around.repository().empty()) {
    return "it lies in another repository, " + quote(around.repository());
  }
  if (around.ignores(path, file->is_folder())) {
    return "an ignore rule matches it";
  }
  if (file->is_folder() && !around.inside(disk, path).repository().empty()) {
    return "it is another repository";
  }
  return std::nullopt;
}

}  // namespace flr::client
