#include "fcgi/api/upload_plan.h"

#include <fmt/format.h>

#include <ranges>

#include "fcgi/api/committing.h"
#include "fcgi/api/upload_body.h"
#include "lib/api/fetch_calls.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/glob.h"
#include "lib/content/path.h"
#include "lib/remote/reading.h"
#include "lib/remote/sending.h"

namespace flr::web {
namespace {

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

class UploadPlanner {
 public:
  UploadPlanner(Visit& visit, std::uint64_t head, bool is_single)
      : visit_(visit), head_(head), is_single_(is_single) {}

  void add(UploadedFile& file, const std::optional<Entry>& newest, UploadPlan& plan) {
    const std::optional<Entry> taken = visit_.call(api::LastFetch{file.path}).file;
    Entry after = placeholder(newest, file.size);
    if (has_content_) {
      after.id = assemble(visit_, file);
    }

    // Until its content is known, one of several files may be unchanged if it has the same size.
    const auto equals = [&](const std::optional<Entry>& other) {
      return other &&
             (has_content_ ? other->id == after.id : !is_single_ && other->size == after.size);
    };
    // A file that is as the user took it must not undo what others have done to it since.
    if (equals(newest) || (!is_single_ && equals(taken))) {
      ++plan.unchanged;
      return;
    }
    const bool is_old =
        newest && has_content_ && !is_single_ && is_old_version(file.path, after.id);
    if (is_old || !has_same_content(taken, newest)) {
      risks_.push_back({file.path, newest, taken.has_value(), is_old});
    }
    plan.changes.push_back({file.path, newest, after});
  }

  // Of several files, only their content tells which are at risk. All of those are named at once.
  void refuse_to_lose_work() {
    constexpr std::size_t kNamedRisks = 100;
    Sha256 digest;
    std::vector<std::string> paths;
    for (const Risk& risk : risks_) {
      digest.add(risk.path + '\0' + risk.newest.value_or(Entry()).id.hex());
      paths.push_back(risk.path);
    }
    const std::string consent = to_hex(digest.finish());
    if (risks_.empty() || (!has_content_ && !is_single_) || visit_.field("replace") == consent) {
      return;
    }
    const Risk& first = risks_[0];
    const Error error =
        would_lose_work(visit_, first.path, head_, first.was_taken, first.newest.has_value());
    paths.erase(paths.begin());
    const std::string others =
        paths.empty() ? ""
                      : ". Newer work would also be replaced in " + some_names(paths, kNamedRisks);
    throw Error(
        error.code(),
        first.is_old ? "your " + quote(first.path) + " is one of its older versions" : error.what(),
        error.cause() + others, Details{Reason::kUploadingOldVersion, {first.path}, {consent}});
  }

 private:
  // A file whose upload would replace work that the user may not have seen.
  struct Risk {
    std::string path;
    std::optional<Entry> newest;
    bool was_taken = false;  // The user has downloaded or locked some version.
    bool is_old = false;     // What they upload is a version that has been replaced since.
  };

  bool is_old_version(const std::string& path, const Id& id) {
    constexpr std::uint64_t kVersionsSearched = 50;
    return std::ranges::any_of(
        visit_.call(api::FileVersions{head_, path, kVersionsSearched}).versions,
        [&](const api::VersionInfo& info) { return info.version.entry.id == id; });
  }

  Visit& visit_;
  const std::uint64_t head_;
  const bool is_single_;
  const bool has_content_ = !visit_.flag("only_check");
  std::vector<Risk> risks_;
};

}  // namespace

UploadPlan plan_upload(Visit& visit, const std::string& branch, std::vector<UploadedFile> files) {
  const std::uint64_t head = visit.call(api::Resolve::head_of(branch)).revision.number;
  UploadPlanner planner(visit, head, files.size() == 1);
  UploadPlan plan;

  // 1. Leave out what is never committed.
  std::vector<std::string> paths;
  std::erase_if(files, [&](const UploadedFile& file) {
    const bool is_unfit =
        file.name.ends_with('/') || std::ranges::any_of(split(file.path, '/'), is_reserved_name);
    if (is_unfit) {
      plan.left_out.push_back(file.name);
    } else {
      check_path(paths.emplace_back(file.path));
    }
    return is_unfit;
  });
  if (files.empty()) {
    return plan;
  }

  // 2. Compare each of the others with the newest version, and with the user's own.
  const std::map<std::string, Entry> newest = remote::files_at(visit.session(), head, paths);
  const Ignores ignores(visit, branch, paths);
  for (UploadedFile& file : files) {
    // A file that the user has picked by itself is wanted, whatever the rules say.
    const bool came_with_folder = file.name.find('/') != std::string::npos;
    if (const auto found = newest.find(file.path); found != newest.end()) {
      planner.add(file, found->second, plan);
      plan.replaced.emplace_back(nymph::Array{file.name, to_hex(found->second.bytes())});
    } else if (came_with_folder && ignores.cover(file.path)) {
      plan.left_out.push_back(file.name);
    } else {
      planner.add(file, std::nullopt, plan);
    }
  }
  planner.refuse_to_lose_work();
  return plan;
}

std::string some_names(const std::vector<std::string>& names, std::size_t at_most) {
  constexpr std::size_t kMaxLetters = 80;
  std::vector<std::string> quoted;
  for (std::size_t i = 0; i < std::min(names.size(), at_most); ++i) {
    quoted.push_back(quote(names[i].size() > kMaxLetters ? base_name(names[i]) : names[i]));
  }
  const std::string rest =
      names.size() > at_most ? fmt::format(" and {} more", names.size() - at_most) : "";
  return fmt::format("{}{}", fmt::join(quoted, ", "), rest);
}

}  // namespace flr::web
