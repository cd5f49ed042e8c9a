// How one call sees a collection, when some of it is hidden from the caller.
//
// While a Store has a lens, its tables answer as if the hidden files had never been committed:
// - A revision's tree lacks them. The folders above them have listings, ids and sizes to match.
// - A revision that changes nothing visible is another number for its stand-in, which is the
//   nearest of its first parents that does. See History::revision().
// - Locks, renames, shelved changes and the like are left out by their paths, through the SQL
//   functions sees() and sees_into().
// So the code above the tables needs to know of the lens only where it lists things without a path;
// visible.h has the tests for those. Threads: one at a time.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include "flr-server/accounts/sight.h"
#include "lib/content/tree.h"

namespace flr::server {

class SightMemory;

class Lens {
 public:
  Lens(std::shared_ptr<const Sight> sight, std::shared_ptr<SightMemory> memory)
      : sight_(std::move(sight)), memory_(std::move(memory)) {}

  [[nodiscard]] const Sight& sight() const { return *sight_; }
  [[nodiscard]] SightMemory& memory() const { return *memory_; }

  // The id of the visible part of a revision's tree, or the empty id if nothing is visible. It is
  // the id that the tree would have without the hidden files.
  Id visible_root(TreeSource& stored, const Id& root) const;
  // The same, for a caller that will read the tree: listing() then knows the id.
  Id open_root(TreeSource& stored, const Id& root);
  // The listing of a folder from which something was left out. Null for any other id.
  std::shared_ptr<const Tree> listing(TreeSource& stored, const Id& id);

 private:
  // A stored listing, and the folder that it is the listing of.
  struct Place {
    Id id;
    std::string folder;
  };
  struct Filtered {
    Tree tree;
    Entry entry;
  };

  std::shared_ptr<const Filtered> filter(TreeSource& stored, const Place& place) const;

  const std::shared_ptr<const Sight> sight_;
  const std::shared_ptr<SightMemory> memory_;
  std::unordered_map<Id, Place> places_;  // By the id of the filtered listing.
};

}  // namespace flr::server
