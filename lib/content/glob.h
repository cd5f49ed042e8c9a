// Patterns with the meaning they have in a .gitignore file.
//
// libgit2's matcher is not used. It drops some negated patterns that git honours, and starting it
// would cost every `flr status` several milliseconds. Single names are matched by
// lib/os/wildcards.h.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace flr {

// If one folder has both files, the rules of the later one win.
inline constexpr std::array<std::string_view, 2> kIgnoreFiles = {".gitignore", ".flrignore"};
inline constexpr std::size_t kMaxIgnoreFileBytes = 1 << 20;

class Glob {
 public:
  explicit Glob(std::string_view pattern);

  // `path` is relative to the folder of the file that holds the pattern.
  [[nodiscard]] bool matches(std::string_view path, bool is_folder) const;

 private:
  std::vector<std::string> names_;  // The pattern, split at '/'.
  bool anchored_ = false;           // If not, it matches a path's last name, at any depth.
  bool folders_only_ = false;
};

// The lines of one folder's ignore files.
class IgnoreRules {
 public:
  enum class Verdict { kNoMatch, kIgnore, kKeep };

  // Adds the rules in the text of one ignore file. Later lines win over earlier ones.
  void add_file(std::string_view text);
  [[nodiscard]] bool empty() const { return rules_.empty(); }
  // Looks only at `path` itself, and not at the folders above it. The caller must skip whatever
  // lies inside an ignored folder.
  [[nodiscard]] Verdict judge(std::string_view path, bool is_folder) const;

 private:
  struct Rule {
    Glob glob;
    Verdict verdict;
  };
  std::vector<Rule> rules_;
};

}  // namespace flr
