// Some of a collection's objects, at one bit for each that it has ever stored.
#pragma once

#include <vector>

#include "flr-server/store/tables/object_store.h"

namespace flr::server {

class ObjectSet {
 public:
  // Whether a delta brings its base along.
  enum class Bases { kLeaveOut, kInclude };

  explicit ObjectSet(Bases bases = Bases::kLeaveOut) : bases_(bases) {}

  [[nodiscard]] bool contains(std::uint64_t number) const {
    return number < members_.size() && members_[number];
  }

  // A list brings all that it names. If one cannot be read, nobody can tell what is in use, so
  // these throw kCorrupt.
  void add(ObjectStore& objects, const ObjectRow& row);
  void add(ObjectStore& objects, const Id& id);

 private:
  const Bases bases_;
  std::vector<bool> members_;
};

}  // namespace flr::server
