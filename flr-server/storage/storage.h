// The packs of one data folder: in a folder, in a bucket, or in both while they move.
// docs/storage.md says when a pack may be written and deleted. Threads: any.
#pragma once

#include <map>
#include <memory>

#include "flr-server/data_folder.h"
#include "flr-server/storage/disk_cache.h"
#include "flr-server/storage/pack_store.h"
#include "flr-server/storage/packing_lock.h"
#include "flr-server/storage/storage_settings.h"
#include "lib/api/storage_calls.h"

namespace flr::server {

using PackedBytes = std::map<PackRange, std::string>;

class Storage {
 public:
  // Asks no store anything yet.
  Storage(DataPaths paths, StorageSettings settings);
  // With the settings in the folder's config.ini.
  explicit Storage(const DataPaths& paths);

  // Lets reads use the cache on the local disk. Only the server does, before any call arrives.
  void open_cache();
  void clear_cache();

  [[nodiscard]] const StorageSettings& settings() const { return settings_; }
  [[nodiscard]] bool is_used() const { return !stores_.empty(); }
  // The folder comes first. Neither is there unless the settings name it.
  [[nodiscard]] const std::map<api::Place, std::unique_ptr<PackStore>>& stores() const {
    return stores_;
  }
  // Where a collection's content belongs. A wish for a place that is not set up counts for nothing.
  [[nodiscard]] api::Place place_for(std::optional<api::Place> wish) const;

  enum class Cached { kNo, kYes };
  // Reads neighbouring ranges together. Those that no store has are absent from the result.
  PackedBytes read(std::vector<PackRange> ranges, Cached cached);
  struct WholePack {
    std::string bytes;
    bool is_sound = false;  // Whether it has its hash.
  };
  // Returns nullopt if no store has it. One that differs from its SHA-256 `hash` is returned only
  // if the damage is in the store, and did not happen on the way here.
  std::optional<WholePack> read_pack(const std::string& name, std::string_view hash);

  // Throws kForbidden if a store belongs to another data folder, such as the one that this is a
  // copy of. One that belongs to none yet becomes this one's. Call it before changing any store.
  void require_own();
  // Throws kBusy if a store that this data folder has used lacks its owner's file. It is then most
  // likely an empty mount point, and its packs are not lost.
  void require_present();
  // Makes the stores this data folder's, whoever had them.
  void claim();

  // For another process than the server: no pack is deleted while the result is open.
  [[nodiscard]] File hold_packs() const;
  // Throws kBusy while another process does that.
  void require_no_holder() const;

  PackingLock packing_lock;

 private:
  void require_stores() const;
  [[nodiscard]] bool needs_owner(api::Place place) const;
  // A file in the data folder that says that this store has had an owner.
  [[nodiscard]] std::filesystem::path mark_of(api::Place place) const;
  std::optional<std::string> owner_of(api::Place place);
  void claim(api::Place place);
  [[nodiscard]] File open_hold_file() const;
  void take_from_cache(std::vector<PackRange>& ranges, PackedBytes& found);
  void add_to_cache(std::span<const PackRange> ranges, const PackedBytes& found);

  const DataPaths paths_;
  const StorageSettings settings_;
  std::map<api::Place, std::unique_ptr<PackStore>> stores_;
  std::optional<DiskCache> cache_;
};

// What the names of one collection's packs start with. `file` is the collection's database.
std::string pack_prefix(const std::filesystem::path& file, const std::string& uuid);

}  // namespace flr::server
