#include "lib/comments/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/comments/comment_text.h"
#include "lib/comments/source.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"

namespace flr::comments {
namespace {

Tags listed_words(std::string_view list) {
  constexpr std::size_t kMaxTagBytes = 32;
  std::string spaced(list);
  std::ranges::replace_if(
      spaced, [](char byte) { return is_one_of(byte, ",\t\"'"); }, ' ');
  Tags words;
  for (const std::string_view word : split(spaced, ' ')) {
    if (word.size() > kMaxTagBytes || !is_ascii(word) || !std::ranges::all_of(word, is_name_byte)) {
      throw Error(Code::kInvalid,
                  quote(word) + " is not a word of up to 32 ASCII letters, digits and '_'");
    }
    words.insert(ascii_upper(word));
  }
  words.erase("");
  return words;
}

void apply_line(Settings& settings, std::string_view line, Tags& forbidden) {
  const std::size_t sign = line.find_first_of("=:");
  const std::string key = ascii_lower(trim(line.substr(0, sign)));
  if (sign == std::string_view::npos || (key != "tags" && key != "forbid")) {
    throw Error(Code::kInvalid, "expected 'tags = ...' or 'forbid = ...'");
  }
  Tags words = listed_words(line.substr(sign + 1));
  if (key == "tags") {
    settings.tags.merge(words);
  } else {
    // This word keeps the set from being empty, so that even an empty list replaces the default.
    forbidden.insert("NOTHING");
    forbidden.merge(words);
  }
}

}  // namespace

bool is_worth_scanning(std::string_view path, const Entry& file) {
  return file.is_regular() &&
         file.size <= (language_of(path) != nullptr ? kMaxSourceBytes : kSmallFileBytes);
}

bool holds_settings(std::string_view path) {
  return path == kSettingsFile || base_name(path) == kAttributesFile;
}

std::optional<std::string> Settings::add_file(std::string_view path, std::string_view text) {
  if (path != kSettingsFile) {
    return holds_settings(path) ? attributes.add_file(path, text) : std::nullopt;
  }
  std::optional<std::string> problem;
  Tags named;
  std::size_t number = 0;
  std::string plain = with_plain_spaces(text);
  if (ends_lines_with_bare_cr(plain)) {
    std::ranges::replace(plain, '\r', '\n');
  }
  for (const std::string_view whole_line : typed_lines(plain)) {
    ++number;
    try {
      if (const auto line = trim(whole_line.substr(0, whole_line.find_first_of("#;")));
          !line.empty()) {
        apply_line(*this, line, named);
      }
    } catch (const Error& error) {
      problem = problem.value_or(fmt::format("line {}: {}", number, error.what()));
    }
  }
  for (const std::string& word : named) {
    if (!tags.contains(word) && !is_one_of(word, {"STALE", "PLANNED", "UNOWNED", "NOTHING"})) {
      problem = problem.value_or(fmt::format(
          "'forbid' takes stale, planned, unowned, nothing and tags, but not {}", quote(word)));
    }
  }
  forbidden = named.empty() ? forbidden : named;
  return problem;
}

bool Settings::covers(std::string_view path) const {
  return could_be_source(path) && !attributes.has(path, Attribute::kUnscanned);
}

}  // namespace flr::comments
