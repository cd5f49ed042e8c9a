// The part of a collection that a working copy has: folders taken in, and folders left out of
// those. For each path, the deepest one that holds it decides.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace flr::client {

class View {
 public:
  // The view that has everything.
  View() = default;
  // The view of only these folders. An empty list means everything.
  static View only(const std::vector<std::string>& folders);

  // As the index stores it: "+PATH" or "-PATH" for each folder, with a NUL after it.
  [[nodiscard]] std::string text() const;
  static View from_text(std::string_view text);

  // Takes a folder or a file in, or leaves it out. This overrides all that was set inside that
  // folder.
  void set(const std::string& path, bool is_in);

  [[nodiscard]] bool contains(std::string_view path) const;
  [[nodiscard]] bool is_everything() const { return *this == View(); }
  // The folders that are taken in, where "" is the root, or else those that are left out of them.
  [[nodiscard]] std::vector<std::string> folders(bool is_in) const;
  bool operator==(const View&) const = default;

 private:
  // Whether each folder is in. None repeats the folder above it. A path that none holds is left
  // out.
  std::map<std::string, bool, std::less<>> folders_ = {{"", true}};
};

}  // namespace flr::client
