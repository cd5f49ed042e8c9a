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
  // Everything.
  View() = default;
  // No folders also mean everything.
  static View only(const std::vector<std::string>& folders);

  // As the index stores it: "+PATH" or "-PATH" for each folder, with a NUL after it.
  [[nodiscard]] std::string text() const;
  static View from_text(std::string_view text);

  // Takes in, or leaves out, all of a folder or one file.
  void set(const std::string& path, bool is_in);

  [[nodiscard]] bool contains(std::string_view path) const;
  [[nodiscard]] bool is_everything() const { return *this == View(); }
  // Those taken in, perhaps with the root, or those left out of them.
  [[nodiscard]] std::vector<std::string> folders(bool is_in) const;
  bool operator==(const View&) const = default;

 private:
  // Each differs from the one above it. What none holds is left out.
  std::map<std::string, bool, std::less<>> folders_ = {{"", true}};
};

}  // namespace flr::client
