#include "lib/merge/rename_merge.h"

#include <map>
#include <set>

#include "lib/content/entry.h"

namespace flr {
namespace {

// One file, and where each of the three trees has it. Empty if a tree does not.
struct Places {
  std::string base;
  std::string mine;
  std::string theirs;
};

// The renames that are being followed for one side.
struct Mover {
  std::optional<Entry> Sides::*version;
  Renames renames;
  std::set<std::string> targets;

  void add(const std::string& from, const std::string& to) {
    if (!renames.contains(from) && targets.insert(to).second) {
      renames.emplace(from, to);
    }
  }
  void drop(const std::string& from) { targets.erase(renames.extract(from).mapped()); }

  // Where this side has the file that the base has at `path`.
  [[nodiscard]] std::string place_of_old(const std::string& path, const Sides& sides) const {
    if (const auto rename = renames.find(path); rename != renames.end()) {
      return rename->second;
    }
    return sides.*version && !targets.contains(path) ? path : "";
  }
  // `path`, if this side has a file there that continues none of the base's.
  [[nodiscard]] std::string place_of_new(const std::string& path, const Sides& sides) const {
    const bool is_new =
        sides.*version && !targets.contains(path) && (!sides.base || renames.contains(path));
    return is_new ? path : "";
  }
};

class RenameFollower {
 public:
  explicit RenameFollower(const MergeSides& sides)
      : paths_(sides.paths), followers_(sides.followers) {
    take_real_renames(mine_, sides.my_renames.all);
    take_real_renames(theirs_, sides.their_renames.all);
    add_undeclared_twins(mine_, theirs_);
    add_undeclared_twins(theirs_, mine_);
    drop_doubtful(mine_, theirs_, sides.my_renames.doubtful);
    drop_doubtful(theirs_, mine_, sides.their_renames.doubtful);
  }

  MergedPaths run() {
    // Giving up one rename may leave a file in the way of another.
    for (place_files(); !collisions_.empty(); place_files()) {
      give_way();
    }
    for (const auto& [path, sides] : paths_) {
      placed_.try_emplace(path, Merged{.sides = sides, .my_path = path, .their_path = path});
    }
    mark_unfollowed();
    return std::move(placed_);
  }

 private:
  // Those that the side's files really show. An old name that still holds the base was only copied.
  void take_real_renames(Mover& side, const Renames& claimed) {
    for (const auto& [from, to] : claimed) {
      const auto old_place = paths_.find(from);
      const auto new_place = paths_.find(to);
      if (old_place == paths_.end() || new_place == paths_.end()) {
        // The other end is out of sight, but this one may hold another file than it did.
        if (old_place != new_place) {
          unfollowed_.insert(old_place == paths_.end() ? to : from);
        }
      } else if (from != to && old_place->second.base &&
                 old_place->second.*side.version != old_place->second.base &&
                 new_place->second.*side.version) {
        side.add(from, to);
      }
    }
  }

  // A side that deleted the old name and added the new one has made the same rename.
  void add_undeclared_twins(Mover& side, const Mover& other) {
    for (const auto& [from, to] : other.renames) {
      if (!(paths_.at(from).*side.version) && paths_.at(to).*side.version && !paths_.at(to).base) {
        side.add(from, to);
      }
    }
  }

  void drop_doubtful(Mover& side, const Mover& other, const std::set<std::string>& doubtful) {
    for (const std::string& from : doubtful) {
      if (!side.renames.contains(from)) {
        continue;
      }
      const Sides& old_place = paths_.at(from);
      const std::string others = other.place_of_old(from, old_place);
      const bool is_changed = others != from || old_place.*other.version != old_place.base;
      if (!others.empty() && others != side.renames.at(from) && is_changed) {
        guesses_.emplace(others, side.renames.at(from));
        unfollowed_.insert(others);
        side.drop(from);
      }
    }
  }

  void place_files() {
    placed_.clear();
    collisions_.clear();
    std::set<std::string> ends;
    for (const Renames* renames : {&mine_.renames, &theirs_.renames, &followers_}) {
      for (const auto& [from, to] : *renames) {
        ends.insert({from, to});
      }
    }
    for (const std::string& path : ends) {
      const Sides& sides = paths_.at(path);
      if (sides.base) {
        place({path, mine_.place_of_old(path, sides), theirs_.place_of_old(path, sides)});
      }
      place({"", mine_.place_of_new(path, sides), theirs_.place_of_new(path, sides)});
    }
    for (const std::string& path : ends) {
      placed_.try_emplace(path, Merged{.my_path = path, .their_path = path});
    }
  }

  [[nodiscard]] Merged versions_of(const Places& places) const {
    const auto version = [this](const std::string& path, std::optional<Entry> Sides::*side) {
      return path.empty() ? std::nullopt : paths_.at(path).*side;
    };
    return {.sides = {version(places.base, &Sides::base), version(places.mine, &Sides::mine),
                      version(places.theirs, &Sides::theirs)},
            .my_path = places.mine,
            .their_path = places.theirs};
  }

  void place(const Places& places) {
    Merged file = versions_of(places);
    const auto& [base, mine, theirs] = file.sides;
    const bool i_moved = mine && places.mine != places.base;
    const bool they_moved = theirs && places.theirs != places.base;
    if (!i_moved && !they_moved) {
      const bool is_deleted = (!mine && (!theirs || theirs == base)) || (!theirs && mine == base);
      if (!is_deleted) {
        claim(places.base, file);
      }
      return;
    }
    if (i_moved && they_moved && places.mine != places.theirs) {
      file.conflict = ConflictKind::kRenamedTwice;
      claim(places.mine, file);
      claim(places.theirs, file);
      return;
    }

    if (base && (!mine || !theirs)) {
      file.conflict = mine ? ConflictKind::kDeletedByThem : ConflictKind::kDeletedByMe;
    }
    const std::string& path = i_moved ? places.mine : places.theirs;
    const auto follower = i_moved && they_moved ? followers_.end() : followers_.find(path);
    file.followed = follower == followers_.end() ? "" : path;
    claim(follower == followers_.end() ? path : follower->second, file);
  }

  void claim(const std::string& path, Merged file) {
    file.my_path = file.sides.mine ? file.my_path : path;
    file.their_path = file.sides.theirs ? file.their_path : path;
    const auto [place, is_free] = placed_.try_emplace(path, file);
    if (is_free) {
      return;
    }
    // Two new files, one of each side, are compared like any that both sides added.
    Merged& first = place->second;
    if (first.sides.base || file.sides.base || (first.sides.mine && file.sides.mine) ||
        (first.sides.theirs && file.sides.theirs)) {
      collisions_.insert(path);
      return;
    }
    if (file.sides.mine) {
      std::swap(first, file);
    }
    first.sides.theirs = file.sides.theirs;
    first.their_path = file.their_path;
    first.followed = first.followed.empty() ? file.followed : first.followed;
  }

  // A file that only follows its folder gives way first.
  void give_way() {
    const auto collides = [this](const auto& rename) {
      return collisions_.contains(rename.second);
    };
    if (std::erase_if(followers_, collides) > 0) {
      return;
    }
    std::set<std::string> sources;
    for (const Mover* side : {&mine_, &theirs_}) {
      for (const auto& rename : side->renames) {
        if (collides(rename)) {
          sources.insert(rename.first);
        }
      }
    }
    // The other side's rename of that file goes too, or it would take along whatever has the old
    // name.
    for (const std::string& from : sources) {
      for (Mover* side : {&mine_, &theirs_}) {
        if (side->renames.contains(from)) {
          unfollowed_.insert({from, side->renames.at(from)});
          side->drop(from);
        }
      }
    }
  }

  // At the ends of a rename that was not followed, the two sides may hold different files. Their
  // lines must not be blended.
  void mark_unfollowed() {
    for (const std::string& path : unfollowed_) {
      Merged& file = placed_.at(path);
      const auto& [base, mine, theirs] = file.sides;
      const bool is_changed_twice = base && mine != base && theirs != base && mine != theirs;
      if (mine && theirs) {
        file.conflict = is_changed_twice && file.conflict == ConflictKind::kNone
                            ? ConflictKind::kWholeFile
                            : file.conflict;
      } else if (const auto guess = guesses_.find(path);
                 guess != guesses_.end() && base && (mine || theirs)) {
        file.conflict = ConflictKind::kGuessedRename;
        file.guessed_path = guess->second;
      }
    }
  }

  const std::map<std::string, Sides>& paths_;
  Mover mine_{&Sides::mine};
  Mover theirs_{&Sides::theirs};
  Renames followers_;
  Renames
      guesses_;  // Doubtful renames that were not followed, from where the other side has the file.
  std::set<std::string> unfollowed_;  // Paths at an end of any that was not.
  MergedPaths placed_;
  std::set<std::string> collisions_;
};

}  // namespace

MergedPaths follow_renames(const MergeSides& sides) {
  return RenameFollower(sides).run();
}

}  // namespace flr
