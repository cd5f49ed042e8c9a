#include "lib/content/attributes.h"

#include <fmt/core.h>
#include <algorithm>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr {
namespace {

constexpr std::string_view kBlanks = " \t";

std::uint64_t size_in(std::string_view text) {
  const std::optional<std::uint64_t> size = parse_size(text);
  if (!size) {
    throw Error(Code::kInvalid, "max-size takes a whole number and K, M or G, as in: max-size=50M");
  }
  return *size;
}

void read_value(AttributeRule& rule, std::optional<std::string_view> value) {
  const bool takes_value =
      rule.is_set && (rule.attribute == Attribute::kEol || rule.attribute == Attribute::kMaxSize);
  if (value && !takes_value) {
    throw Error(Code::kInvalid, quote(rule.word) + " cannot have a value");
  }
  if (takes_value && rule.attribute == Attribute::kMaxSize) {
    rule.max_size = size_in(value.value_or(""));
  } else if (takes_value) {
    const std::optional<Ending> ending = from_name<Ending>(value.value_or(""));
    if (!ending) {
      throw Error(Code::kInvalid, "write eol=lf or eol=crlf, not " + quote(rule.word));
    }
    rule.ending = *ending;
  }
}

// Returns nullopt if the word is no attribute. Throws kInvalid for a wrong value.
std::optional<AttributeRule> rule_named(std::string_view word) {
  // The other spellings are those of Git LFS, Subversion and GitHub.
  static const std::map<std::string, Attribute> names = {
      {"lock", Attribute::kLock},
      {"lockable", Attribute::kLock},
      {"needs-lock", Attribute::kLock},
      {"generated", Attribute::kUnscanned},
      {"vendored", Attribute::kUnscanned},
      {"no-comments", Attribute::kUnscanned},
      {"linguist-generated", Attribute::kUnscanned},
      {"linguist-vendored", Attribute::kUnscanned},
      {"binary", Attribute::kBinary},
      {"eol", Attribute::kEol},
      {"portable", Attribute::kPortable},
      {"forbidden", Attribute::kForbidden},
      {"max-size", Attribute::kMaxSize}};
  const bool is_set = !word.starts_with('-');
  const std::string text = ascii_lower(word.substr(is_set ? 0 : 1));
  const std::size_t sign = text.find('=');
  const auto found = names.find(text.substr(0, sign));
  if (found == names.end()) {
    return std::nullopt;
  }
  AttributeRule rule{.attribute = found->second, .is_set = is_set, .word = std::string(word)};
  read_value(rule, sign == std::string::npos
                       ? std::nullopt
                       : std::optional(std::string_view(text).substr(sign + 1)));
  return rule;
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

// Removes the attributes from the end of `line`, and returns them in the order of the line.
std::vector<AttributeRule> take_rules(std::string_view& line) {
  std::vector<AttributeRule> rules;
  for (auto blank = line.find_last_of(kBlanks); blank != std::string_view::npos;
       blank = line.find_last_of(kBlanks)) {
    std::optional<AttributeRule> rule = rule_named(line.substr(blank + 1));
    if (!rule) {
      break;
    }
    rules.push_back(std::move(*rule));
    line = trim(line.substr(0, blank));
  }
  std::ranges::reverse(rules);
  return rules;
}

}  // namespace

std::string AttributeRule::place() const {
  return fmt::format("line {} of {}", line, quote(file));
}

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
      std::vector<AttributeRule> rules = take_rules(line);
      const Glob glob(folded(pattern_in(line)));
      if (rules.empty() || line.starts_with('!')) {
        throw Error(Code::kInvalid, "a line is a pattern and then an attribute, as in: *.brd lock");
      }
      for (AttributeRule& rule : rules) {
        rule.pattern = line;
        rule.file = path;
        rule.line = number;
        mentioned_.insert(rule.attribute);
        rules_[std::string(parent_path(path))].push_back({std::move(rule), glob});
      }
    } catch (const Error& error) {
      problem = problem.value_or(fmt::format("line {}: {}", number, error.what()));
    }
  }
  return problem;
}

const AttributeRule* Attributes::find(std::string_view path, Attribute attribute) const {
  const AttributeRule* written = find_written(path, attribute);
  const AttributeRule* lock =
      attribute == Attribute::kBinary ? find_set(path, Attribute::kLock) : nullptr;
  if (lock == nullptr || written == nullptr) {
    return lock == nullptr ? written : lock;
  }
  // Both files lie above the path, so the one with the longer name is in the deeper folder.
  const auto rank = [](const AttributeRule* rule) {
    return std::pair(rule->file.size(), rule->line);
  };
  return rank(lock) > rank(written) ? lock : written;
}

const AttributeRule* Attributes::find_set(std::string_view path, Attribute attribute) const {
  const AttributeRule* rule = find(path, attribute);
  return rule != nullptr && rule->is_set ? rule : nullptr;
}

const AttributeRule* Attributes::ending_rule(std::string_view path) const {
  const AttributeRule* rule = find_set(path, Attribute::kEol);
  return rule != nullptr && !has(path, Attribute::kBinary) ? rule : nullptr;
}

std::vector<AttributeRule> Attributes::all() const {
  std::vector<AttributeRule> all;
  for (const auto& [folder, rules] : rules_) {
    all.insert(all.end(), rules.begin(), rules.end());
  }
  return all;
}

const AttributeRule* Attributes::find_written(std::string_view path, Attribute attribute) const {
  for (std::string_view folder = path; !folder.empty() && mentions(attribute);) {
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
          return &rule;
        }
      }
    }
  }
  return nullptr;
}

}  // namespace flr
