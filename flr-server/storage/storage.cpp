#include "flr-server/storage/storage.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <thread>

#include "flr-server/config.h"
#include "flr-server/storage/bucket_store.h"
#include "flr-server/storage/folder_store.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/content/id.h"
#include "lib/content/path.h"

namespace flr::server {
namespace {

constexpr const char* kOwnerFile = "owner";

// No copy of the folder's files has the same, since none of this is in a file there.
std::string identity_of(const std::filesystem::path& root) {
  struct statx status {};
  statx(AT_FDCWD, root.c_str(), 0, STATX_INO | STATX_BTIME, &status);
  const std::string machine = to_hex(sha256(read_small_file("/etc/machine-id").value_or("")));
  return fmt::format("{}, inode {} of {}.{}, on machine {:.16}\n",
                     std::filesystem::canonical(root).string(), status.stx_ino,
                     status.stx_btime.tv_sec, status.stx_btime.tv_nsec, machine);
}

bool lies_inside(const std::filesystem::path& folder, const std::filesystem::path& root) {
  return is_within(std::filesystem::weakly_canonical(root / folder).string(),
                   std::filesystem::weakly_canonical(root).string());
}

// A request costs more than reading across a small gap. `ranges` must be sorted.
std::vector<PackRange> merged_ranges(std::span<const PackRange> ranges) {
  constexpr std::uint64_t kMaxGap = 256 << 10;
  std::uint64_t room_for_gaps = 4 << 20;
  std::vector<PackRange> merged;
  for (const PackRange& range : ranges) {
    PackRange* last = merged.empty() ? nullptr : &merged.back();
    const std::uint64_t end = last == nullptr ? 0 : last->start + last->length;
    if (last != nullptr && last->pack == range.pack && range.start >= end &&
        range.start - end <= std::min(kMaxGap, room_for_gaps)) {
      room_for_gaps -= range.start - end;
      last->length = range.start + range.length - last->start;
    } else {
      merged.push_back(range);
    }
  }
  return merged;
}

void read_from(PackStore& store, std::span<const PackRange> ranges, PackedBytes& found) {
  const std::vector<PackRange> merged = merged_ranges(ranges);
  std::vector<std::optional<std::string>> contents = store.get_ranges(merged);
  auto range = ranges.begin();
  for (std::size_t i = 0; i < merged.size(); ++i) {
    const std::string content = std::move(contents[i]).value_or("");
    for (std::uint64_t end = 0; end != merged[i].length; ++range) {
      const std::uint64_t start = range->start - merged[i].start;
      end = start + range->length;
      if (end <= content.size()) {
        found[*range] = content.substr(start, range->length);
      }
    }
  }
}

std::string cache_key_of(const PackRange& range) {
  return fmt::format("{} {} {}", range.pack, range.start, range.length);
}

}  // namespace

Storage::Storage(DataPaths paths, StorageSettings settings)
    : paths_(std::move(paths)), settings_(std::move(settings)) {
  if (!settings_.folder.empty()) {
    stores_[api::Place::kFolder] = std::make_unique<FolderStore>(paths_.root() / settings_.folder,
                                                                 !needs_owner(api::Place::kFolder));
  }
  if (!settings_.bucket.url.empty()) {
    stores_[api::Place::kBucket] = std::make_unique<BucketStore>(settings_.bucket);
  }
}

Storage::Storage(const DataPaths& paths) : Storage(paths, Config::read_storage(paths.config())) {}

void Storage::open_cache() {
  if (stores_.contains(api::Place::kBucket) && settings_.cache_bytes > 0) {
    cache_.emplace(paths_.cache(), settings_.cache_bytes);
  }
}

void Storage::clear_cache() {
  if (cache_) {
    cache_->clear();
  } else {
    std::filesystem::remove_all(paths_.cache());
  }
}

api::Place Storage::place_for(std::optional<api::Place> wish) const {
  if (wish == api::Place::kDatabase || stores_.empty()) {
    return api::Place::kDatabase;
  }
  return wish && stores_.contains(*wish) ? *wish : stores_.rbegin()->first;
}

void Storage::require_stores() const {
  if (stores_.empty()) {
    throw storage_failure(
        "that content is in packs, but config.ini has no [Storage] that says where those are");
  }
}

void Storage::take_from_cache(std::vector<PackRange>& ranges, PackedBytes& found) {
  std::vector<std::string> keys;
  std::ranges::transform(ranges, std::back_inserter(keys), cache_key_of);
  std::vector<std::optional<std::string>> values = cache_->find(keys);
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    if (values[i]) {
      found[ranges[i]] = std::move(*values[i]);
    }
  }
  std::erase_if(ranges, [&](const PackRange& range) { return found.contains(range); });
}

void Storage::add_to_cache(std::span<const PackRange> ranges, const PackedBytes& found) {
  std::vector<DiskCache::Item> items;
  for (const PackRange& range : ranges) {
    if (const auto bytes = found.find(range); bytes != found.end()) {
      items.push_back({cache_key_of(range), bytes->second});
    }
  }
  cache_->add(items);
}

PackedBytes Storage::read(std::vector<PackRange> ranges, Cached cached) {
  PackedBytes found;
  if (!ranges.empty()) {
    require_stores();
  }
  // A damaged row could ask for anything.
  std::erase_if(ranges, [](const PackRange& range) {
    return range.length == 0 || range.length > kPackBytes || range.start > kPackBytes;
  });
  std::ranges::sort(ranges);
  ranges.erase(std::ranges::unique(ranges).begin(), ranges.end());
  for (const auto& [place, store] : stores_) {
    const bool uses_cache = place == api::Place::kBucket && cache_ && cached == Cached::kYes;
    std::erase_if(ranges, [&](const PackRange& range) { return found.contains(range); });
    if (uses_cache) {
      take_from_cache(ranges, found);
    }
    if (!ranges.empty()) {
      read_from(*store, ranges, found);
    }
    if (uses_cache) {
      add_to_cache(ranges, found);
    }
  }
  if (!std::ranges::all_of(ranges, [&](const PackRange& range) { return found.contains(range); })) {
    require_present();
  }
  return found;
}

std::optional<Storage::WholePack> Storage::read_pack(const std::string& name,
                                                     std::string_view hash) {
  require_stores();
  std::optional<WholePack> damaged;
  for (const auto& [place, store] : stores_) {
    std::optional<std::string> bytes = store->get(name);
    if (!bytes) {
      continue;
    }
    if (sha256(*bytes) == hash) {
      return WholePack{std::move(*bytes), true};
    }
    if (store->get(name) != bytes) {
      throw storage_failure("a pack reads differently each time");
    }
    damaged = {std::move(*bytes), false};
  }
  require_present();
  return damaged;
}

// A folder inside the data folder is copied along with it, and so is never shared.
bool Storage::needs_owner(api::Place place) const {
  return place == api::Place::kBucket || settings_.folder.is_absolute() ||
         !lies_inside(settings_.folder, paths_.root());
}

std::filesystem::path Storage::mark_of(api::Place place) const {
  const std::string address = place == api::Place::kFolder
                                  ? settings_.folder.string()
                                  : settings_.bucket.url + '/' + settings_.bucket.prefix;
  return paths_.root() / fmt::format("used-{}-{:.16}", name_of(place), to_hex(sha256(address)));
}

std::optional<std::string> Storage::owner_of(api::Place place) {
  std::optional<std::string> owner = stores_.at(place)->get(kOwnerFile);
  if (!owner && std::filesystem::exists(mark_of(place))) {
    throw storage_failure(
        fmt::format("its {} of packs has lost the file 'owner', so it may not be mounted; if it "
                    "is, 'flr-server claim' writes that again",
                    name_of(place)));
  }
  return owner;
}

void Storage::require_present() {
  for (const auto& [place, store] : stores_) {
    if (needs_owner(place)) {
      owner_of(place);
    }
  }
}

void Storage::claim(api::Place place) {
  stores_.at(place)->put(kOwnerFile, identity_of(paths_.root()));
  replace_file(mark_of(place), "");
}

void Storage::require_own() {
  const std::string own = identity_of(paths_.root());
  for (const auto& [place, store] : stores_) {
    const std::optional<std::string> owner = needs_owner(place) ? owner_of(place) : own;
    if (!owner ||
        (owner == own && needs_owner(place) && !std::filesystem::exists(mark_of(place)))) {
      claim(place);
    } else if (owner != own) {
      throw Error(
          Code::kForbidden, fmt::format("the server may only read its {} of packs", name_of(place)),
          "that belongs to another data folder, of which this one may be a copy",
          "if the other one is gone for good, the server's admin can run 'flr-server claim'");
    }
  }
}

void Storage::claim() {
  for (const auto& [place, store] : stores_) {
    if (needs_owner(place)) {
      claim(place);
    }
  }
}

File Storage::open_hold_file() const {
  return File::open(paths_.run() / "reading-packs", Open::kWrite, Readers::kOwnerOnly);
}

File Storage::hold_packs() const {
  File file = open_hold_file();
  // The server takes it only for a moment.
  while (!file.try_lock_shared()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return file;
}

void Storage::require_no_holder() const {
  if (!open_hold_file().try_lock()) {
    throw Error(Code::kBusy, "the packs that are no longer needed cannot be deleted yet",
                "a backup or a verification is reading them",
                "run the same command again when that is done");
  }
}

std::string pack_prefix(const std::filesystem::path& file, const std::string& uuid) {
  return fmt::format("{}/{}-", file.stem().string(), uuid);
}

}  // namespace flr::server
