// Deletes or purges objects safely while commits go on. Compaction and purge are built on it.
//
// 1. survey() reports every use of an object to the caller's callbacks, on short snapshots.
// 2. drop_each() drops objects in short transactions. Each first reports the uses that have
//    appeared since, so an object that a commit has come to need is kept. A commit that needs an
//    object which is already gone is refused, and its client sends the object again.
// 3. Objects are dropped newest first, and so a list before its pieces and a delta before its base.
//    The collection is therefore sound wherever the sweep is interrupted.
#pragma once

#include <set>

#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"

namespace flr::server {

class Sweep {
 public:
  // Callbacks, each called once for each use. Any of them may be left unset.
  struct Uses {
    // For each file version that a revision has and its first parent lacks.
    std::function<void(Store&, std::uint64_t revision, const Change&)> version;
    // For each file version on a shelf, from before or after its change.
    std::function<void(Store&, const Entry&)> shelved;
    // For each file in the revision that a branch, a tag or another ref names.
    std::function<void(Store&, const Entry&)> in_head;
    // Whether the merge bases of unfinished reviews count as such heads.
    bool has_review_bases = false;
    // For each stored object, whether or not anything uses it.
    std::function<void(Store&, const ObjectRow&)> object;
  };

  Sweep(Collection& collection, Uses uses, ReportProgress progress)
      : collection_(collection), uses_(std::move(uses)), progress_(std::move(progress)) {}

  // Reports all uses so far. Call it before drop_each().
  void survey();
  // The highest revision number and object number that have been reported.
  [[nodiscard]] std::uint64_t last_revision() const { return revision_; }
  [[nodiscard]] std::uint64_t last_object() const { return object_; }

  // What becomes of the pages that held a dropped object. See sqlite::Database::while_wiping().
  enum class Pages { kFree, kWipe };
  // Calls `drop`, inside a write transaction, for each object number up to last_object() for which
  // `should_drop` is true at that moment.
  void drop_each(const std::function<bool(std::uint64_t)>& should_drop,
                 const std::function<void(Store&, std::uint64_t)>& drop,
                 Pages pages = Pages::kFree);

  // Gives the freed pages back to the disk, and truncates the write-ahead log. Returns false if a
  // reader prevented the truncation.
  bool shrink();

 private:
  // Reports new uses for about 100 ms. Returns whether it has reported all of them.
  bool catch_up(Store& store);
  void visit_revision(Store& store, std::uint64_t revision);
  bool visit_next_shelf(Store& store);
  void visit_heads(Store& store);

  Collection& collection_;
  const Uses uses_;
  const ReportProgress progress_;
  std::uint64_t revision_ = 0;  // These three are the last numbers that were reported.
  std::uint64_t shelf_ = 0;
  std::uint64_t object_ = 0;
  std::set<std::uint64_t> heads_;
  Id last_head_tree_;
};

}  // namespace flr::server
