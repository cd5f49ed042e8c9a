// What a collection's .flrattributes files say about each path.
//
// A line is a pattern, as in an ignore file, and then attributes; "-name" takes one back. A pattern
// that matches a folder covers what is in it. Deeper files and later lines win.
// Patterns ignore letter case: programs save LOGO.PNG as readily as logo.png.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/content/glob.h"

namespace flr {

inline constexpr std::string_view kAttributesFile = ".flrattributes";

enum class Attribute {
  kLock,
  kUnscanned,  // Its comments are left out of the index.
};

class Attributes {
 public:
  // `path` is the file's own. Skips the lines that make no sense, and says what is wrong with the
  // first of them.
  std::optional<std::string> add_file(std::string_view path, std::string_view text);

  [[nodiscard]] bool empty() const { return rules_.empty(); }
  [[nodiscard]] bool has(std::string_view path, Attribute attribute) const;

 private:
  struct Rule {
    Glob glob;
    Attribute attribute;
    bool is_set;
  };

  std::map<std::string, std::vector<Rule>, std::less<>> rules_;  // By folder.
};

}  // namespace flr
