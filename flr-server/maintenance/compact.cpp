#include "flr-server/maintenance/compact.h"

#include "flr-server/maintenance/object_set.h"
#include "flr-server/maintenance/packing.h"
#include "flr-server/maintenance/sweep.h"
#include "lib/os/clock.h"

namespace flr::server {

api::JobReport compact_collection(Collection& collection, std::uint64_t older_than,
                                  const ReportProgress& progress) {
  const std::int64_t now = now_seconds();
  const std::int64_t cutoff =
      now - static_cast<std::int64_t>(std::min<std::uint64_t>(older_than, now));
  const std::uint64_t newest = collection.read([](Store& store) { return store.objects.newest(); });

  // Listings are stored with their revisions, and those are never deleted.
  ObjectSet kept(ObjectSet::Bases::kInclude);
  const auto keep_file = [&](Store& store, const Entry& file) { kept.add(store.objects, file.id); };
  const auto keep_version = [&](Store& store, std::uint64_t /*revision*/, const Change& change) {
    keep_file(store, *change.after);
  };
  const auto keep_if_young = [&](Store& store, const ObjectRow& row) {
    if (row.id.kind() == ObjectKind::kTree || row.since > cutoff || row.number > newest) {
      kept.add(store.objects, row);
    }
  };
  Sweep sweep(collection, {.version = keep_version, .shelved = keep_file, .object = keep_if_young},
              progress);
  sweep.survey();

  api::JobReport report;
  sweep.drop_each([&](std::uint64_t number) { return !kept.contains(number); },
                  [&](Store& store, std::uint64_t number) {
                    if (store.objects.at(number)) {
                      ++report.objects;
                      report.bytes += store.blobs.size(number);
                      store.objects.remove(number);
                    }
                  });
  sweep.shrink();
  report.unknown_packs = tidy_packs(collection, progress);
  return report;
}

}  // namespace flr::server
