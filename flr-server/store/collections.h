// The collections of a data folder, by name. To bound memory and descriptors, only the files in use
// and the last few used stay open. Threads: any.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "flr-server/accounts/catalog.h"
#include "flr-server/store/collection.h"

namespace flr::server {

class Collections {
 public:
  using Entry = std::shared_ptr<const CatalogEntry>;
  // Stores an entry, before anyone can see it. It may throw, and then nothing changes.
  using Save = std::function<void(const CatalogEntry&)>;

  // Lists the folder once. Files that are put there later are not noticed.
  Collections(std::filesystem::path folder, const std::vector<CatalogEntry>& catalog,
              Storage& storage);

  // The present names of those that are not deleted, sorted.
  [[nodiscard]] std::vector<std::string> names();
  // The deleted ones too.
  [[nodiscard]] std::vector<Entry> entries();
  // Finds a collection by its present or a former name, even if it is deleted. Null if there is
  // none.
  [[nodiscard]] Entry find(const std::string& name);

  // These two need a name that find() has known, even if that collection has been erased since. The
  // reference stays valid as long as this object. If the file cannot be opened, that throws only
  // when the collection is used.
  Collection& open(const std::string& name);
  [[nodiscard]] std::string file_name(const std::string& name);

  // Throws kInvalid or kExists.
  void create(const std::string& name, const Save& save);
  // Applies `edit` to the collection's entry, and returns the result. Throws kNotFound, and as
  // create() does for a new name. `save` is given the entry's earlier name too.
  Entry change(const std::string& name, const std::function<void(CatalogEntry&)>& edit,
               const std::function<void(const CatalogEntry&, const std::string&)>& save);
  // Removes the file of a deleted collection, and then calls `forget`. Throws kConflict if it is
  // not deleted.
  void erase(const std::string& name, const Save& forget);

 private:
  struct Known {
    Known(CatalogEntry first, const std::filesystem::path& path, OpenFiles& open_files,
          Storage& storage)
        : entry(std::make_shared<const CatalogEntry>(std::move(first))),
          collection(path, open_files, storage) {}
    Entry entry;
    Collection collection;
    bool is_erased = false;
  };

  // These need the mutex.
  Known& add(const CatalogEntry& entry);
  Known& existing(const std::string& name);
  void check_free(const std::string& name, const Known* own, const std::string& failure) const;
  [[nodiscard]] std::filesystem::path path_of(const std::string& file) const;

  const std::filesystem::path folder_;
  Storage& storage_;
  static constexpr std::size_t kMaxIdle = 8;
  OpenFiles open_files_{kMaxIdle};
  std::mutex mutex_;
  std::map<std::string, Known> by_file_;
  std::map<std::string, Known*> by_name_;  // The former names too.
};

}  // namespace flr::server
