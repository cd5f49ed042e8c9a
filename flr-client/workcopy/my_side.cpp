#include "flr-client/workcopy/my_side.h"

#include <algorithm>
#include <set>

#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/view.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/merge/folder_moves.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

class MySide {
 public:
  MySide(WorkingCopy& copy, Plan& plan, Incoming& incoming)
      : copy_(copy),
        plan_(plan),
        incoming_(incoming),
        paths_(incoming.sides.paths),
        view_(copy.position().view),
        marked_(copy.index().marked_rows()) {}

  std::vector<std::string> run() {
    add_uncommitted_renames();
    std::vector<std::string> undecided = add_followers();
    while (add_other_ends_of_renames()) {
    }
    add_neighbours();

    for (const auto& [path, sides] : paths_) {
      plan_.before(path);
    }
    plan_.read_files();
    for (auto& [path, sides] : paths_) {
      sides.mine = plan_.before(path).working();
    }
    return undecided;
  }

 private:
  // Adds a path that they did not change. False if it is there already.
  bool involve(const std::string& path) {
    if (paths_.contains(path)) {
      return false;
    }
    if (incoming_.kind == Incoming::Kind::kUpdate) {
      const std::optional<Entry>& base = plan_.before(path).row.base;
      paths_[path] = {.base = base, .theirs = base};
    } else {
      // Without a committed change of mine to go by, it counts as a file that only I have.
      const auto mine = incoming_.only_mine.find(path);
      paths_[path] = mine == incoming_.only_mine.end() ? Sides() : mine->second;
    }
    return true;
  }

  void add_uncommitted_renames() {
    Renames uncommitted;
    for (const FileState& file : marked_) {
      if (file.row.present && !file.row.moved_from.empty()) {
        uncommitted.emplace(file.row.moved_from, file.path);
      }
    }
    // A file that was renamed again still comes from its first name.
    Renames& all = incoming_.sides.my_renames.all;
    for (auto& [from, to] : all) {
      if (const auto again = uncommitted.extract(to)) {
        to = again.mapped();
      }
    }
    all.merge(uncommitted);
  }

  bool add_other_ends_of_renames() {
    bool has_added = false;
    for (const auto& [from, to] : incoming_.sides.my_renames.all) {
      const bool is_concerned = paths_.contains(from) || paths_.contains(to);
      if (is_concerned && view_.contains(from) && is_reachable(to, "cannot change")) {
        has_added |= involve(from);
        has_added |= involve(to);
      }
    }
    return has_added;
  }

  // A merge has checked beforehand that it can do without what lies outside the view.
  bool is_reachable(const std::string& path, const std::string& failure) {
    if (incoming_.kind != Incoming::Kind::kMerge) {
      require_in_view(copy_, view_, path, failure);
    }
    return view_.contains(path);
  }

  std::vector<std::string> add_followers() {
    std::vector<std::string> their_new_paths;
    for (const auto& [path, sides] : paths_) {
      if (sides.theirs && !sides.base) {
        their_new_paths.push_back(path);
      }
    }
    Followers found;
    find_followers(incoming_.sides.my_renames.all, std::bind_front(&MySide::has_folder, this),
                   their_new_paths, found);
    if (!incoming_.sides.their_renames.all.empty()) {
      find_followers(incoming_.sides.their_renames.all, incoming_.they_have_folder, my_new_paths(),
                     found);
    }
    for (const auto& [from, to] : found.moved) {
      if (is_reachable(to, copy_.quoted(from) + " cannot follow its folder to")) {
        involve(from);
        involve(to);
        incoming_.sides.followers.emplace(from, to);
      }
    }
    return found.undecided;
  }

  std::vector<std::string> my_new_paths() {
    std::vector<std::string> paths;
    for (const FileState& file : marked_) {
      if (file.row.present && !file.row.base) {
        paths.push_back(file.path);
      }
    }
    for (const auto& [path, sides] : incoming_.only_mine) {
      if (!sides.base && copy_.index().find(path).present) {
        paths.push_back(path);
      }
    }
    return paths;
  }

  bool has_folder(const std::string& folder) {
    const auto is_present = [](const FileState& file) { return file.row.present; };
    if (std::ranges::any_of(copy_.index().rows_below(folder), is_present)) {
      return true;
    }
    const auto is_outside = [this](const auto& file) { return !view_.contains(file.first); };
    return !view_.is_everything() &&
           std::ranges::any_of(
               remote::files_at(copy_.server().session(), copy_.position().revision, {folder}),
               is_outside);
  }

  // My files below a path that may get a file, or in the place of one of its folders.
  void add_neighbours() {
    std::set<std::string> arrivals;
    for (const auto& [path, sides] : paths_) {
      if (sides.theirs && !plan_.before(path).row.present) {
        arrivals.insert(arrivals.end(), path);
      }
    }
    for (const auto& [from, to] : incoming_.sides.followers) {
      arrivals.insert(to);
    }
    std::string_view checked_folder;
    for (const std::string& path : arrivals) {
      for (const FileState& below : copy_.index().rows_below(path)) {
        involve(below.path);
      }
      for (auto above = parent_path(path); !above.empty() && !is_within(checked_folder, above);
           above = parent_path(above)) {
        if (copy_.index().find(above).present) {
          involve(std::string(above));
        }
      }
      checked_folder = parent_path(path);
    }
  }

  WorkingCopy& copy_;
  Plan& plan_;
  Incoming& incoming_;
  std::map<std::string, Sides>& paths_;
  const View view_;
  const std::vector<FileState> marked_;
};

}  // namespace

std::vector<std::string> add_my_side(WorkingCopy& copy, Plan& plan, Incoming& incoming) {
  return MySide(copy, plan, incoming).run();
}

}  // namespace flr::client
