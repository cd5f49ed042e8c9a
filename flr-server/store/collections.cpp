#include "flr-server/store/collections.h"

#include <algorithm>

#include "lib/base/text.h"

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

Collections::Collections(std::filesystem::path folder) : folder_(std::move(folder)) {
  for (const auto& file : std::filesystem::directory_iterator(folder_)) {
    const std::string name = file.path().stem().string();
    if (file.path().extension() == ".db" && is_collection_name(name)) {
      known_.try_emplace(name, file_of(name), open_files_);
    }
  }
}

std::filesystem::path Collections::file_of(const std::string& name) const {
  return folder_ / (name + ".db");
}

std::vector<std::string> Collections::names() {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> names;
  names.reserve(known_.size());
  for (const auto& [name, collection] : known_) {
    names.push_back(name);
  }
  return names;
}

bool Collections::exists(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return known_.contains(name);
}

Collection& Collections::open(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return known_.at(name);
}

void Collections::create(const std::string& name, const std::function<void()>& prepare) {
  const std::string failure = "cannot create the collection " + quote(name);
  if (!is_collection_name(name)) {
    throw Error(
        Code::kInvalid, failure,
        "a name has 1 to 64 letters, digits, '.', '-' or '_', and starts with neither '.' nor '-'",
        "choose another name");
  }
  const std::lock_guard lock(mutex_);
  const auto same_name = [&](const auto& known) {
    return ascii_lower(known.first) == ascii_lower(name);
  };
  if (std::ranges::any_of(known_, same_name) || std::filesystem::exists(file_of(name))) {
    throw Error(Code::kExists, failure, "there already is one of that name",
                "check that one out, or choose another name");
  }
  prepare();
  Collection::create(file_of(name));
  known_.try_emplace(name, file_of(name), open_files_);
}

}  // namespace flr::server
