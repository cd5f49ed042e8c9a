// Drops objects safely beside running commits.
//
// 1. A survey, on short snapshots, tells its caller of everything that uses an object.
// 2. Objects are dropped in short transactions. Each first tells of the uses that are new, so
//    whatever a commit has come to need stays. A commit that comes too late for an object is
//    refused, and its client sends that again.
// 3. The newest goes first, and so a list before its pieces and a delta before its base. The
//    collection is therefore sound wherever the sweep is cut off.
#pragma once

#include <set>

#include "flr-server/maintenance/progress.h"
#include "flr-server/store/collection.h"

namespace flr::server {

class Sweep {
 public:
  // Each may be empty, and is told of each use once.
  struct Uses {
    // What a revision has and its first parent lacks.
    std::function<void(Store&, std::uint64_t revision, const Change&)> version;
    std::function<void(Store&, const Entry&)> shelved;
    std::function<void(Store&, const Entry&)> in_head;  // Of a branch, a tag or another ref.
    std::function<void(Store&, const ObjectRow&)> object;
  };

  Sweep(Collection& collection, Uses uses, ReportProgress progress)
      : collection_(collection), uses_(std::move(uses)), progress_(std::move(progress)) {}

  void survey();
  [[nodiscard]] std::uint64_t last_revision() const { return revision_; }
  [[nodiscard]] std::uint64_t last_object() const { return object_; }

  // Calls `drop` for each object up to last_object() that is doomed at that moment.
  void drop_each(const std::function<bool(std::uint64_t)>& should_drop,
                 const std::function<void(Store&, std::uint64_t)>& drop);

  // Gives the freed pages back to the disk, and empties the log. Returns false if readers kept it
  // from the latter.
  bool shrink();

 private:
  // Tells of new uses for a moment. Returns whether that was all of them.
  bool catch_up(Store& store);
  void visit_revision(Store& store, std::uint64_t revision);
  bool visit_next_shelf(Store& store);
  void visit_heads(Store& store);

  Collection& collection_;
  const Uses uses_;
  const ReportProgress progress_;
  std::uint64_t revision_ = 0;  // These three are the last that were told of.
  std::uint64_t shelf_ = 0;
  std::uint64_t object_ = 0;
  std::set<std::uint64_t> heads_;
  Id last_head_tree_;
};

}  // namespace flr::server
