// Paths inside a collection: bytes, relative to its root, with '/' between names. The root is "".
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flr {

inline constexpr std::size_t kMaxNameBytes = 255;
inline constexpr std::size_t kMaxPathBytes = 2048;
inline constexpr std::size_t kMaxPathDepth = 100;

// The folder of a working copy that belongs to FLR.
inline constexpr std::string_view kControlFolder = ".flr";

// ".flr" and ".git" in any letter case. Files below those could take over a teammate's tools.
bool is_reserved_name(std::string_view name);
bool is_valid_name(std::string_view name);
// Throws kInvalid unless `path` could name a file. That makes it safe to append to a folder.
void check_path(std::string_view path);
bool is_valid_path(std::string_view path);

std::string join_path(std::string_view folder, std::string_view name);
std::string_view parent_path(std::string_view path);
std::string_view base_name(std::string_view path);
// What follows `folder` in a path below it.
std::string_view path_below(std::string_view folder, std::string_view path);
// Whether `path` is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);

// Some files and folders, with everything below them.
class PathSet {
 public:
  // Everything.
  PathSet() : roots_{""} {}
  // No paths also mean everything, as on a command line.
  explicit PathSet(std::vector<std::string> paths);

  [[nodiscard]] bool is_everything() const { return roots_.front().empty(); }
  [[nodiscard]] bool contains(std::string_view path) const;
  // Whether anything in or below `folder` is in the set.
  [[nodiscard]] bool touches(std::string_view folder) const;
  // Sorted, and none within another.
  [[nodiscard]] const std::vector<std::string>& roots() const { return roots_; }

 private:
  std::vector<std::string> roots_;
};

}  // namespace flr
