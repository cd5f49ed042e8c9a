#include "flr-client/workcopy/view.h"

#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::client {

View View::only(const std::vector<std::string>& folders) {
  View view;
  view.set("", folders.empty());
  for (const std::string& folder : folders) {
    view.set(folder, true);
  }
  return view;
}

std::string View::text() const {
  std::string text;
  for (const auto& [path, is_in] : folders_) {
    text += (is_in ? '+' : '-') + path + '\0';
  }
  return text;
}

View View::from_text(std::string_view text) {
  View view;
  view.folders_.clear();
  for (const std::string_view folder : split(text, '\0')) {
    if (!folder.empty()) {
      view.folders_.emplace(folder.substr(1), folder[0] == '+');
    }
  }
  return view;
}

void View::set(const std::string& path, bool is_in) {
  std::erase_if(folders_, [&](const auto& folder) { return is_within(folder.first, path); });
  if (contains(path) != is_in) {
    folders_.emplace(path, is_in);
  }
}

bool View::contains(std::string_view path) const {
  for (;; path = parent_path(path)) {
    if (const auto found = folders_.find(path); found != folders_.end()) {
      return found->second;
    }
    if (path.empty()) {
      return false;
    }
  }
}

std::vector<std::string> View::folders(bool is_in) const {
  std::vector<std::string> paths;
  for (const auto& [path, taken] : folders_) {
    if (taken == is_in) {
      paths.push_back(path);
    }
  }
  return paths;
}

}  // namespace flr::client
