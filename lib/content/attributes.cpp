#include "lib/content/attributes.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr {
namespace {

constexpr std::string_view kBlanks = " \t";

struct Setting {
  Attribute attribute;
  bool is_set;
};

std::optional<Setting> setting_named(std::string_view word) {
  // The other spellings are those of Git LFS, Subversion and GitHub.
  static const std::map<std::string, Attribute> names = {
      {"lock", Attribute::kLock},
      {"lockable", Attribute::kLock},
      {"needs-lock", Attribute::kLock},
      {"generated", Attribute::kUnscanned},
      {"vendored", Attribute::kUnscanned},
      {"no-comments", Attribute::kUnscanned},
      {"linguist-generated", Attribute::kUnscanned},
      {"linguist-vendored", Attribute::kUnscanned}};
  const bool is_set = !word.starts_with('-');
  const auto found = names.find(ascii_lower(word.substr(is_set ? 0 : 1)));
  return found == names.end() ? std::nullopt : std::optional(Setting{found->second, is_set});
}

// Returns the pattern, given a line without its attributes. A pattern with spaces needs no quotes
// if its words can only be one path. Anything else is refused, because a mistyped attribute or a
// second pattern would silently become part of a pattern that matches nothing.
std::string_view pattern_in(std::string_view text) {
  if (text.size() > 2 && text.starts_with('"') && text.ends_with('"')) {
    return text.substr(1, text.size() - 2);
  }
  const std::size_t blank = text.find_last_of(kBlanks);
  if (blank == std::string_view::npos || text[blank - 1] == '\\') {
    return text;
  }
  const std::string_view last_word = text.substr(blank + 1);
  if (last_word.find_first_of("./") == std::string_view::npos) {
    throw Error(Code::kInvalid, "there is no attribute " + quote(last_word));
  }
  if (text.find_first_of("*\"") < blank) {
    throw Error(Code::kInvalid, "a line has one pattern; put it in double quotes if it has spaces");
  }
  return text;
}

// Removes the attributes from the end of `line`, and returns them, the last one first.
std::vector<Setting> take_settings(std::string_view& line) {
  std::vector<Setting> settings;
  for (auto blank = line.find_last_of(kBlanks); blank != std::string_view::npos;
       blank = line.find_last_of(kBlanks)) {
    const std::optional<Setting> setting = setting_named(line.substr(blank + 1));
    if (!setting) {
      break;
    }
    settings.push_back(*setting);
    line = trim(line.substr(0, blank));
  }
  return settings;
}

}  // namespace

std::optional<std::string> Attributes::add_file(std::string_view path, std::string_view text) {
  std::optional<std::string> problem;
  if (ends_lines_with_bare_cr(text)) {
    problem = "its lines end in a bare CR; save it with LF or CRLF";
  }
  std::size_t number = 0;
  for (const std::string_view whole_line : typed_lines(text)) {
    ++number;
    std::string_view line = trim(whole_line.substr(0, whole_line.find(" # ")));
    if (line.empty() || line.starts_with('#')) {
      continue;
    }
    try {
      const std::vector<Setting> settings = take_settings(line);
      const Glob glob(folded(pattern_in(line)));
      if (settings.empty() || line.starts_with('!')) {
        throw Error(Code::kInvalid, "a line is a pattern and then an attribute, as in: *.brd lock");
      }
      for (auto left = settings.size(); left > 0; --left) {
        const auto [attribute, is_set] = settings[left - 1];
        rules_[std::string(parent_path(path))].push_back({glob, attribute, is_set});
      }
    } catch (const Error& error) {
      problem = problem.value_or(fmt::format("line {}: {}", number, error.what()));
    }
  }
  return problem;
}

bool Attributes::has(std::string_view path, Attribute attribute) const {
  for (std::string_view folder = path; !folder.empty() && !empty();) {
    folder = parent_path(folder);
    const auto found = rules_.find(folder);
    if (found == rules_.end()) {
      continue;
    }
    const std::string inside = folded(path_below(folder, path));
    for (auto left = found->second.size(); left > 0; --left) {
      const Rule& rule = found->second[left - 1];
      for (std::string_view part = inside; rule.attribute == attribute && !part.empty();
           part = parent_path(part)) {
        if (rule.glob.matches(part, part.size() < inside.size())) {
          return rule.is_set;
        }
      }
    }
  }
  return false;
}

}  // namespace flr
