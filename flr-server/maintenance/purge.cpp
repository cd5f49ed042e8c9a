#include "flr-server/maintenance/purge.h"

#include <unordered_set>

#include "flr-server/maintenance/object_set.h"
#include "flr-server/maintenance/packing.h"
#include "flr-server/maintenance/sweep.h"
#include "lib/base/at_exit.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

class Purger {
 public:
  Purger(Collection& collection, const PurgeChoice& request, const ReportProgress& progress)
      : collection_(collection), request_(request), progress_(progress) {}

  // Returns false if the write-ahead log could not be truncated, and so may still hold the content.
  bool run(api::JobReport& report) {
    find_what_is_asked_for();
    Sweep sweep(collection_, uses_that_keep_content(), progress_);
    sweep.survey();
    if (!request_.apply) {
      collection_.read([&](Store& store) { count_objects(store, sweep.last_object(), report); });
      count_versions(report);
      return true;
    }
    free_packed_deltas();
    sweep.drop_each([this](std::uint64_t number) { return should_drop(number); },
                    [&](Store& store, std::uint64_t number) { drop(store, number, report); },
                    request_.secret ? Sweep::Pages::kWipe : Sweep::Pages::kFree);
    count_versions(report);
    return sweep.shrink();
  }

 private:
  bool is_asked_for(Store& store, std::uint64_t revision, const Change& change) const {
    const bool has_content = !change.after->is_submodule() && change.after->size > 0;
    return has_content && request_.takes(store, revision, change.path);
  }

  void find_what_is_asked_for() {
    const auto select = [this](Store& store, std::uint64_t revision, const Change& change) {
      if (is_asked_for(store, revision, change)) {
        files_.insert(change.after->id);
        asked_.add(store.objects, change.after->id);
      }
    };
    Sweep sweep(collection_, {.version = select}, progress_);
    sweep.survey();
    last_revision_ = sweep.last_revision();
  }

  [[nodiscard]] bool is_secret(const Entry& file) const {
    return request_.secret && files_.contains(file.id);
  }

  // Decides whether one file version is erased or kept. A version that was committed after the
  // purge began is always kept.
  void classify_version(Store& store, std::uint64_t revision, const Change& change) {
    const bool goes = revision <= last_revision_ &&
                      (is_secret(*change.after) || is_asked_for(store, revision, change));
    if (!goes) {
      kept_.add(store.objects, change.after->id);
    } else if (const auto row = store.objects.find_unpurged(change.after->id)) {
      versions_[change.path].insert(row->number);
    }
  }

  // A chunk list that is kept keeps its pieces, even if its commit has not arrived yet. Also notes
  // the deltas whose bases may be erased.
  void classify_object(Store& store, const ObjectRow& row) {
    if (row.id.kind() != ObjectKind::kChunk && !asked_.contains(row.number)) {
      kept_.add(store.objects, row);
    }
    if (row.encoding == Encoding::kDelta && asked_.contains(row.base)) {
      deltas_.emplace(row.base, row.number);
    }
  }

  Sweep::Uses uses_that_keep_content() {
    Sweep::Uses uses{.version = std::bind_front(&Purger::classify_version, this),
                     .object = std::bind_front(&Purger::classify_object, this)};
    uses.shelved = [this](Store& store, const Entry& file) {
      if (!is_secret(file)) {
        kept_.add(store.objects, file.id);
      }
    };
    uses.has_review_bases = request_.spares_review_bases;
    if (!request_.heads) {
      uses.in_head = [this](Store& store, const Entry& file) { kept_.add(store.objects, file.id); };
    }
    return uses;
  }

  [[nodiscard]] bool should_drop(std::uint64_t number) const {
    return asked_.contains(number) && !kept_.contains(number);
  }

  // Adds an object to the report and returns true, unless it is gone or purged already.
  static bool count_object(Store& store, std::uint64_t number, api::JobReport& report) {
    const std::optional<ObjectRow> row = store.objects.at(number);
    if (!row || row->state == ObjectState::kPurged) {
      return false;
    }
    ++report.objects;
    report.bytes += store.blobs.size(number);
    return true;
  }

  void count_objects(Store& store, std::uint64_t last, api::JobReport& report) const {
    for (std::uint64_t number = 1; number <= last; ++number) {
      if (should_drop(number)) {
        count_object(store, number, report);
      }
    }
  }

  void count_versions(api::JobReport& report) const {
    for (const auto& [path, numbers] : versions_) {
      api::PurgedFile file{path};
      for (const std::uint64_t number : numbers) {
        ++(should_drop(number) ? file.versions : file.spared);
      }
      report.versions += file.versions;
      report.spared += file.spared;
      if (report.files.size() < api::kPageItems) {
        report.files.push_back(std::move(file));
      }
    }
  }

  // A delta whose pack is away, as on a disk that is not mounted, is not damaged, and needs its
  // base.
  PackedBytes fetch_all(std::vector<PackRange> ranges) {
    const std::size_t count = ranges.size();
    PackedBytes bytes = collection_.storage.read(std::move(ranges), Storage::Cached::kNo);
    if (bytes.size() < count) {
      throw Error(
          Code::kCorrupt, "cannot purge that",
          "a version that stays is stored as a change to it, and a pack of theirs is missing",
          "check the server's storage, and run 'flr-server verify'");
    }
    return bytes;
  }

  // Does ahead what drop() would have to wait for the storage for, while it holds the writer.
  void free_packed_deltas() {
    for (const auto& [base, delta] : deltas_) {
      if (!should_drop(base) || should_drop(delta)) {
        continue;
      }
      std::vector<PackRange> ranges;
      collection_.read([&, number = delta](Store& store) {
        const std::optional<ObjectRow> row = store.objects.at(number);
        return row ? store.objects.add_ranges(*row, ranges) : 0;
      });
      if (!ranges.empty()) {
        progress_("Freeing newer versions from older ones", 0, 0);
        PackedBytes bytes = fetch_all(std::move(ranges));
        collection_.write([&, pair = std::pair(base, delta)](Store& store) {
          store.blobs.fetched = std::move(bytes);
          free_delta(store, pair.second, pair.first);
        });
      }
    }
  }

  // Stores a delta without its base. Many saves may share that, so the first one that stays takes
  // its place for the others. A damaged delta is skipped, since it is unreadable anyway.
  void free_delta(Store& store, std::uint64_t delta, std::uint64_t base) {
    const std::optional<ObjectRow> row = store.objects.at(delta);
    if (!row || row->base != base) {
      return;
    }
    try {
      const auto heir = heirs_.find(base);
      store.objects.store_without_base(*row, heir != heirs_.end() ? heir->second : 0);
      if (!should_drop(delta)) {
        heirs_.try_emplace(base, delta);
      }
    } catch (const Error& error) {
      if (error.details().reason != Reason::kDamagedOnServer) {
        throw;
      }
      std::vector<PackRange> ranges;
      store.objects.add_ranges(*row, ranges);
      fetch_all(std::move(ranges));
    }
  }

  void drop(Store& store, std::uint64_t number, api::JobReport& report) {
    if (!count_object(store, number, report)) {
      return;
    }
    for (auto [delta, end] = deltas_.equal_range(number); delta != end; ++delta) {
      free_delta(store, delta->second, number);
    }
    store.objects.purge(number);
  }

  Collection& collection_;
  const PurgeChoice& request_;
  const ReportProgress& progress_;
  std::uint64_t last_revision_ = 0;
  std::unordered_set<Id> files_;  // The ids of the selected versions.
  ObjectSet asked_;               // Those objects, and all of their pieces.
  ObjectSet kept_;                // Objects that something else still needs.
  std::map<std::string, std::set<std::uint64_t>> versions_;  // Selected objects, by path.
  std::multimap<std::uint64_t, std::uint64_t> deltas_;       // From a base to its deltas.
  std::map<std::uint64_t, std::uint64_t> heirs_;  // From an erased base to the delta in its place.
};

// The index holds the text of comments. This waits until the new index answers a query, by which
// time the old file has been deleted.
void rebuild_index(CommentIndex& comments, const ReportProgress& progress) {
  comments.rebuild();
  while (true) {
    progress("Clearing the index of comments", 0, 0);
    try {
      comments.read(0, [](IndexFile& /*index*/) {});
      return;
    } catch (const Error& error) {
      if (error.code() != Code::kIndexing) {
        throw;
      }
    }
  }
}

void take_out_of_packs(Collection& collection, api::JobReport& report,
                       const ReportProgress& progress) {
  try {
    report.unknown_packs = tidy_packs(collection, progress);
  } catch (const Error& error) {
    throw error.within("the content is purged, but packs still have its bytes");
  }
}

// Returns false as Purger::run() does.
bool run_purger(Collection& collection, const PurgeChoice& choice, api::JobReport& report,
                const ReportProgress& progress) {
  // A purge that fails may have dropped some content already.
  const AtExit afterwards([&] {
    collection.sights.clear();
    collection.usage.clear();
  });
  return Purger(collection, choice, progress).run(report);
}

}  // namespace

api::JobReport purge_versions(Collection& collection, const PurgeChoice& choice,
                              const ReportProgress& progress) {
  api::JobReport report;
  run_purger(collection, choice, report, progress);
  if (choice.apply) {
    take_out_of_packs(collection, report, progress);
  }
  return report;
}

void check_purge(Collection& collection, const api::Purge& request) {
  if (request.paths.empty()) {
    throw Error(Code::kInvalid, "a purge needs a path", "", "name a file or a folder");
  }
  collection.read([&](Store& store) {
    for (const std::string& path : request.paths) {
      if (!path.empty() && !store.touched.contains(path)) {
        throw Error(Code::kNotFound, quote(path) + " has no history",
                    "no revision has a file or folder of that name",
                    "check the name; it is taken as it is, never as a pattern");
      }
    }
  });
}

api::JobReport purge_content(Collection& collection, CommentIndex& comments,
                             const api::Purge& request, const ReportProgress& progress) {
  const PathSet paths(request.paths);
  const auto takes = [&](Store& store, std::uint64_t revision, const std::string& path) {
    return paths.contains(path) &&
           (!request.before || store.history.summary(revision).committer.time < *request.before);
  };
  const PurgeChoice choice{takes, request.secret, request.heads, request.apply};
  if (!request.apply || !request.secret) {
    return purge_versions(collection, choice, progress);
  }

  // Do all of this even if nothing is erased now, because an earlier run may have been interrupted.
  api::JobReport report;
  const bool is_log_empty = run_purger(collection, choice, report, progress);
  rebuild_index(comments, progress);
  collection.storage.clear_cache();
  take_out_of_packs(collection, report, progress);
  if (!is_log_empty && !collection.truncate_log()) {
    throw Error(Code::kBusy, "the content is purged, but the database's log still has traces",
                "something is reading the collection, such as a backup",
                "run the same command again when that is done");
  }
  return report;
}

}  // namespace flr::server
