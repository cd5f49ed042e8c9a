#include "flr-server/maintenance/verification.h"

#include <fmt/format.h>

#include "flr-server/store/collection.h"
#include "flr-server/store/schema.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

constexpr std::size_t kMaxFaults = 20;

void add_fault(VerifyResult& result, std::string fault) {
  if (result.faults.size() < kMaxFaults) {
    result.faults.push_back(std::move(fault));
  }
}

// Runs `check`. If damage makes it throw, records that as a fault, so that verification goes on.
void attempt(VerifyResult& result, std::string_view what, const std::function<void()>& check) {
  try {
    check();
  } catch (const Error& error) {
    if (error.code() != Code::kCorrupt && error.code() != Code::kNotFound) {
      throw;
    }
    add_fault(result, fmt::format("{} cannot be read: {}", what,
                                  error.cause().empty() ? error.what() : error.cause()));
  }
}

// Replaces an unreadable folder listing with one that holds a single placeholder file, so that
// comparing two trees shows where the damage is.
class TreesWithPlaceholders : public TreeSource {
 public:
  static constexpr std::string_view kPlaceholder = ".";

  TreesWithPlaceholders(ObjectStore& objects, const std::unordered_set<Id>& damaged)
      : objects_(objects), damaged_(damaged) {}

 private:
  std::shared_ptr<const Tree> load_tree(const Id& id) override {
    if (!damaged_.contains(id) && objects_.find(id)) {
      return objects_.tree(id);
    }
    return std::make_shared<const Tree>(Tree{{TreeItem{std::string(kPlaceholder), {.id = id}}}});
  }

  ObjectStore& objects_;
  const std::unordered_set<Id>& damaged_;
};

class CollectionCheck {
 public:
  CollectionCheck(Store& store, VerifyResult& result) : store_(store), result_(result) {}

  void check_objects(Storage& storage, const NewParts& parts, const ReportProgress& progress) {
    const std::uint64_t last = store_.objects.newest();
    std::uint64_t fetched_up_to = storage.is_used() ? 0 : last;
    for (std::uint64_t number = parts.next_object(0); number != 0;
         number = parts.next_object(number)) {
      attempt(result_, "an object's record", [&] {
        if (number > fetched_up_to) {
          fetch_from(storage, parts, number, fetched_up_to);
        }
        check_object(number);
      });
      progress("Rehashing content", number, last);
    }
  }

  void check_revisions(std::uint64_t first, const ReportProgress& progress) {
    result_.revisions = store_.history.count();
    for (std::uint64_t number = first; number <= result_.revisions; ++number) {
      attempt(result_, fmt::format("revision {}", number), [&] { check_revision(number); });
      progress("Checking revisions", number, result_.revisions);
    }
  }

  void check_shelves() {
    for (const auto& [shelf, path, version] : store_.shelves.all_new_versions()) {
      if (is_affected(version.value_or(Entry()).id)) {
        add_fault(result_, fmt::format("{} is damaged on the shelf {}", quote(path), quote(shelf)));
      }
    }
  }

 private:
  // One request for each object would take a bucket far too long.
  void fetch_from(Storage& storage, const NewParts& parts, std::uint64_t number,
                  std::uint64_t& last) {
    constexpr std::uint64_t kMaxBytes = 16 << 20;
    std::vector<PackRange> ranges;
    std::uint64_t bytes = 0;
    for (std::size_t count = 0; number != 0 && bytes < kMaxBytes && count < api::kPageItems;
         ++count) {
      last = std::exchange(number, parts.next_object(number));
      const std::optional<ObjectRow> row = store_.objects.at(last);
      bytes += row ? store_.objects.add_ranges(*row, ranges) : 0;
    }
    store_.blobs.fetched.clear();
    store_.blobs.fetched = storage.read(std::move(ranges), Storage::Cached::kNo);
  }

  void check_object(std::uint64_t number) {
    const std::optional<ObjectRow> row = store_.objects.at(number);
    if (!row || row->state == ObjectState::kPurged) {
      return;
    }
    ++result_.objects;
    result_.bytes += row->size;
    if (!store_.objects.is_readable(*row)) {
      result_.damaged.insert(row->id);
    }
  }

  // Whether the object, or any that it names, is damaged or missing.
  bool is_affected(const Id& id) {
    if (const auto known = lists_.find(id); known != lists_.end()) {
      return known->second;
    }
    const std::optional<ObjectRow> row = store_.objects.find(id);
    if (!row) {
      result_.damaged.insert(id);
    }
    if (result_.damaged.contains(id)) {
      return true;
    }
    if (id.kind() != ObjectKind::kList || row->state == ObjectState::kPurged) {
      return false;
    }
    bool affected = false;
    for (const Piece& piece : parse_list(store_.objects.read(*row))) {
      affected |= is_affected(piece.id);
    }
    return lists_[id] = affected;
  }

  void note_change(std::uint64_t revision, Change change) {
    if (base_name(change.path) == TreesWithPlaceholders::kPlaceholder) {
      change.path.pop_back();
    }
    const bool affected = change.after && is_affected(change.after->id);
    if (affected || result_.paths.contains(change.path)) {
      std::vector<bool>& revisions = result_.paths[change.path];
      revisions.resize(result_.revisions + 1);
      revisions[revision] = affected;
    }
  }

  // A revision has the damage of its first parent, except in the paths that it changes.
  void check_revision(std::uint64_t number) {
    const RevisionContent content = store_.history.content(number);
    if (content.id() != store_.history.id(number)) {
      add_fault(result_, fmt::format("the record of revision {} does not match its id", number));
    }
    const std::uint64_t parent = store_.history.summary(number).first_parent();
    for (auto& [path, revisions] : result_.paths) {
      revisions[number] = parent < number && revisions[parent];
    }
    const auto visit = [&](Change change) {
      note_change(number, std::move(change));
      return true;
    };
    diff_trees(listings_, store_.history.tree(parent), content.tree, PathSet(), "", visit,
               Submodules::kShow);
  }

  Store& store_;
  VerifyResult& result_;
  TreesWithPlaceholders listings_{store_.objects, result_.damaged};
  std::unordered_map<Id, bool> lists_;  // Whether each is affected.
};

void check_parts(Store& store, Storage& storage, const NewParts& parts, VerifyResult& result,
                 const ReportProgress& progress) {
  CollectionCheck check(store, result);
  check.check_objects(storage, parts, progress);
  check.check_revisions(parts.first_revision, progress);
  check.check_shelves();
}

}  // namespace

VerifyResult verify_database(const std::filesystem::path& file, sqlite::Database::Access access,
                             const sqlite::Schema& schema) {
  VerifyResult result;
  attempt(result, "the file", [&] {
    sqlite::Database database(file, access);
    result.has_older_format = database.check_format(schema) < schema.steps.size();
    for (const auto finding : database.select<std::string_view>("PRAGMA integrity_check(10)")) {
      for (const std::string_view line : split(finding.substr(0, 300), '\n')) {
        if (line != "ok") {
          add_fault(result, "SQLite finds: " + printable(line));
        }
      }
    }
    auto broken_references =
        database.select<std::string, std::uint64_t, std::string, std::uint64_t>(
            "PRAGMA foreign_key_check");
    for (const auto& [table, row, parent_table, constraint] : broken_references) {
      add_fault(result,
                fmt::format("a row of '{}' names one that '{}' lacks", table, parent_table));
    }
  });
  result.is_file_broken = !result.faults.empty();
  return result;
}

VerifyResult verify_new_parts(Store& store, Storage& storage, const NewParts& parts,
                              const ReportProgress& progress) {
  VerifyResult result;
  check_parts(store, storage, parts, result, progress);
  result.revisions -= parts.first_revision - 1;
  return result;
}

VerifyResult verify_collection(const std::filesystem::path& file, sqlite::Database::Access access,
                               Storage& storage, const ReportProgress& progress) {
  progress("Checking the file", 0, 0);
  VerifyResult result = verify_database(file, access, kCollectionSchema);
  attempt(result, "the collection", [&] {
    Graph graph;
    Store store(std::make_unique<sqlite::Database>(file, access), graph, storage);
    store.database.check_format(kCollectionSchema);
    const sqlite::Transaction snapshot(store.database, sqlite::Transaction::Kind::kRead);
    const auto next = [last = store.objects.newest()](std::uint64_t number) {
      return number < last ? number + 1 : 0;
    };
    check_parts(store, storage, {.next_object = next}, result, progress);
  });
  return result;
}

}  // namespace flr::server
