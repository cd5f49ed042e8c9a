// A set of a collection's objects, by their numbers. It takes one bit for each object ever stored.
#pragma once

#include <vector>

#include "flr-server/store/tables/object_store.h"

namespace flr::server {

class ObjectSet {
 public:
  // Whether adding an object that is stored as a delta also adds the delta's base.
  enum class Bases { kLeaveOut, kInclude };

  explicit ObjectSet(Bases bases = Bases::kLeaveOut) : bases_(bases) {}

  [[nodiscard]] bool contains(std::uint64_t number) const {
    return number < members_.size() && members_[number];
  }

  // Adding a chunk list also adds all of its pieces. These throw kCorrupt if a list is missing or
  // unreadable, since nobody can then tell which objects are in use.
  void add(ObjectStore& objects, const ObjectRow& row);
  void add(ObjectStore& objects, const Id& id);

 private:
  const Bases bases_;
  std::vector<bool> members_;
};

}  // namespace flr::server
