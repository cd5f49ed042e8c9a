// Patterns with the meaning they have in a .gitignore file.
//
// libgit2's matcher is not used: it drops some negated patterns that git honours, and starting it
// costs every `flr status` several milliseconds. Single names are matched by fnmatch(3).
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace flr {

// Where one folder has both, the later has the last word.
inline constexpr std::array<std::string_view, 2> kIgnoreFiles = {".gitignore", ".flrignore"};
inline constexpr std::size_t kMaxIgnoreFileBytes = 1 << 20;

class Glob {
 public:
  explicit Glob(std::string_view pattern);

  // `path` is relative to the folder of the file that holds the pattern.
  [[nodiscard]] bool matches(std::string_view path, bool is_folder) const;

 private:
  std::vector<std::string> names_;  // The pattern, split at '/'.
  bool anchored_ = false;           // Otherwise it matches the last name, at any depth.
  bool folders_only_ = false;
};

// The lines of one folder's ignore files.
class IgnoreRules {
 public:
  enum class Verdict { kNoMatch, kIgnore, kKeep };

  // Later lines win over earlier ones.
  void add_file(std::string_view text);
  [[nodiscard]] bool empty() const { return rules_.empty(); }
  // Speaks of `path` itself. What lies in an ignored folder is for the caller to leave out.
  [[nodiscard]] Verdict judge(std::string_view path, bool is_folder) const;

 private:
  struct Rule {
    Glob glob;
    Verdict verdict;
  };
  std::vector<Rule> rules_;
};

}  // namespace flr
