// What a collection's .flrattributes files say about each path.
//
// A line has a pattern, as in an ignore file, and then attributes. "-name" unsets an attribute. A
// pattern that matches a folder covers everything in it. Rules in deeper folders win, and within a
// file, later lines win.
// Patterns ignore letter case, because programs save LOGO.PNG as readily as logo.png.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/content/glob.h"

namespace flr {

inline constexpr std::string_view kAttributesFile = ".flrattributes";

enum class Attribute {
  kLock,       // It must be locked before it is changed.
  kUnscanned,  // Its comments are left out of the index.
};

class Attributes {
 public:
  // Adds the rules of the .flrattributes file at `path`. Malformed lines are skipped. Returns what
  // is wrong with the first of those, or nullopt if there is none.
  std::optional<std::string> add_file(std::string_view path, std::string_view text);

  [[nodiscard]] bool empty() const { return rules_.empty(); }
  [[nodiscard]] bool has(std::string_view path, Attribute attribute) const;

 private:
  struct Rule {
    Glob glob;
    Attribute attribute;
    bool is_set;
  };

  std::map<std::string, std::vector<Rule>, std::less<>> rules_;  // Keyed by their file's folder.
};

}  // namespace flr
