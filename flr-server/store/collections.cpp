#include "flr-server/store/collections.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "flr-server/store/open_writer.h"
#include "lib/base/text.h"
#include "lib/os/file.h"

namespace flr::server {
namespace {

// The name goes into file names and URLs as it is.
bool is_collection_name(std::string_view name) {
  constexpr std::size_t kMaxBytes = 64;
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_';
  };
  return !name.empty() && name.size() <= kMaxBytes && name[0] != '.' && name[0] != '-' &&
         std::ranges::all_of(name, is_allowed);
}

}  // namespace

Collections::Collections(std::filesystem::path folder, const std::vector<CatalogEntry>& catalog,
                         Storage& storage)
    : folder_(std::move(folder)), storage_(storage) {
  for (const auto& item : std::filesystem::directory_iterator(folder_)) {
    const std::string file = item.path().stem().string();
    if (item.path().extension() == ".db" && is_collection_name(first_name_of(file))) {
      const auto entry = std::ranges::find(catalog, file, &CatalogEntry::file);
      // A file that was erased and has come back must not get the name, and so the readers, of
      // another.
      if (entry != catalog.end()) {
        add(*entry);
      } else if (std::ranges::count(catalog, file, &CatalogEntry::name) == 0) {
        add({file, file});
      }
    }
  }
  for (auto& [file, known] : by_file_) {
    for (const std::string& name : known.entry->former_names) {
      by_name_.try_emplace(name, &known);
    }
  }
}

std::filesystem::path Collections::path_of(const std::string& file) const {
  return folder_ / (file + ".db");
}

Collections::Known& Collections::add(const CatalogEntry& entry) {
  Known& known = by_file_.try_emplace(entry.file, entry, path_of(entry.file), open_files_, storage_)
                     .first->second;
  by_name_[entry.name] = &known;
  return known;
}

Collections::Known& Collections::existing(const std::string& name) {
  const auto found = by_name_.find(name);
  if (found == by_name_.end() || found->second->is_erased) {
    throw Error(Code::kNotFound, "there is no collection " + quote(name), "",
                {Reason::kNoSuchCollection});
  }
  return *found->second;
}

std::vector<Collections::Entry> Collections::entries() {
  const std::lock_guard lock(mutex_);
  std::vector<Entry> entries;
  for (const auto& [name, known] : by_name_) {
    if (!known->is_erased && name == known->entry->name) {
      entries.push_back(known->entry);
    }
  }
  return entries;
}

std::vector<std::string> Collections::names() {
  std::vector<std::string> names;
  for (const Entry& entry : entries()) {
    if (entry->erase_at == 0) {
      names.push_back(entry->name);
    }
  }
  return names;
}

Collections::Entry Collections::find(const std::string& name) {
  const std::lock_guard lock(mutex_);
  const auto found = by_name_.find(name);
  return found == by_name_.end() || found->second->is_erased ? nullptr : found->second->entry;
}

Collection& Collections::open(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return by_name_.at(name)->collection;
}

std::string Collections::file_name(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return by_name_.at(name)->entry->file;
}

void Collections::check_free(const std::string& name, const Known* own,
                             const std::string& failure) const {
  if (!is_collection_name(name)) {
    throw Error(
        Code::kInvalid, failure,
        "a name has 1 to 64 letters, digits, '.', '-' or '_', and starts with neither '.' nor '-'",
        "choose another name");
  }
  for (const auto& [file, known] : by_file_) {
    if (&known == own || known.is_erased || ascii_lower(known.entry->name) != ascii_lower(name)) {
      continue;
    }
    if (known.entry->erase_at != 0) {
      throw Error(Code::kExists, failure, "a deleted one of that name can still be restored",
                  "erase or rename that one first, or choose another name");
    }
    throw Error(Code::kExists, failure, "there already is one of that name",
                "check that one out, or choose another name");
  }
}

void Collections::create(const std::string& name, const Save& save) {
  const std::string failure = "cannot create the collection " + quote(name);
  const std::lock_guard lock(mutex_);
  check_free(name, nullptr, failure);
  CatalogEntry entry{name, name};
  for (int number = 2; by_file_.contains(entry.file); ++number) {
    entry.file = fmt::format("{}{}{}", name, kFileNumberMark, number);
  }
  if (std::filesystem::exists(path_of(entry.file))) {
    throw Error(Code::kExists, failure, "there already is one of that name",
                "check that one out, or choose another name");
  }
  save(entry);
  Collection::create(path_of(entry.file));
  add(entry);
}

Collections::Entry Collections::change(
    const std::string& name, const std::function<void(CatalogEntry&)>& edit,
    const std::function<void(const CatalogEntry&, const std::string&)>& save) {
  const std::lock_guard lock(mutex_);
  Known& known = existing(name);
  CatalogEntry entry = *known.entry;
  edit(entry);
  if (entry.name != known.entry->name) {
    check_free(entry.name, &known, "cannot rename the collection to " + quote(entry.name));
  }
  save(entry, known.entry->name);
  by_name_[entry.name] = &known;
  return known.entry = std::make_shared<const CatalogEntry>(std::move(entry));
}

void Collections::erase(const std::string& name, const Save& forget) {
  const std::lock_guard lock(mutex_);
  Known& known = existing(name);
  if (known.entry->erase_at == 0) {
    throw Error(Code::kConflict, "cannot erase " + quote(name), "it is not deleted",
                "delete it first");
  }
  // The file goes first. Without its entry, it would come back under its own name.
  const std::filesystem::path file = path_of(known.entry->file);
  for (const auto& item : std::filesystem::directory_iterator(folder_)) {
    const std::string path = item.path().string();
    if (path.starts_with(file.string() + ".damaged-") && !path.ends_with(".db")) {
      std::filesystem::remove(item);
    }
  }
  std::filesystem::remove(file.string() + ".new");
  remove_database(file);
  sync_folder(folder_);
  known.is_erased = true;
  known.collection.close_if_idle();
  forget(*known.entry);
}

}  // namespace flr::server
