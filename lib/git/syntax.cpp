#include "lib/git/syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "lib/base/text.h"
#include "lib/content/quoted_name.h"

namespace flr::git {
namespace {

constexpr std::string_view kEscapeLetters = "abfnrtv\\\"";
constexpr std::string_view kEscapedBytes = "\a\b\f\n\r\t\v\\\"";

template <typename Number>
std::optional<Number> whole_number(std::string_view text, int base) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

// `rest` starts after the backslash.
std::optional<char> take_escape(std::string_view& rest) {
  if (const auto letter = rest.empty() ? std::string::npos : kEscapeLetters.find(rest[0]);
      letter != std::string::npos) {
    rest.remove_prefix(1);
    return kEscapedBytes[letter];
  }
  const auto byte =
      rest.size() < 3 ? std::nullopt : whole_number<std::uint8_t>(rest.substr(0, 3), 8);
  rest.remove_prefix(byte ? 3 : 0);
  return byte;
}

std::string usable_ref_part(std::string_view part) {
  std::string usable;
  for (const char c : part) {
    const char previous = usable.empty() ? '.' : usable.back();
    const bool is_refused = static_cast<unsigned char>(c) <= ' ' ||
                            std::string_view("\x7f~^:?*[\\").find(c) != std::string::npos ||
                            (c == '.' && previous == '.') || (c == '{' && previous == '@');
    usable += is_refused ? '_' : c;
  }
  return usable.empty() || usable.ends_with(".lock") ? usable + '_' : usable;
}

}  // namespace

std::optional<std::string> take_path(std::string_view& rest, bool is_first_of_two) {
  std::string path;
  if (rest.starts_with('"')) {
    for (rest.remove_prefix(1); !rest.starts_with('"');) {
      if (rest.empty()) {
        return std::nullopt;
      }
      const char first = rest.front();
      rest.remove_prefix(1);
      const std::optional<char> byte = first == '\\' ? take_escape(rest) : first;
      if (!byte) {
        return std::nullopt;
      }
      path += *byte;
    }
    rest.remove_prefix(1);
  } else {
    path = rest.substr(0, is_first_of_two ? rest.find(' ') : rest.size());
    rest.remove_prefix(path.size());
  }
  if (is_first_of_two ? !rest.starts_with(' ') : !rest.empty()) {
    return std::nullopt;
  }
  rest.remove_prefix(is_first_of_two ? 1 : 0);
  return path;
}

std::string format_path(std::string_view path) {
  return c_quoted_if_needed(path, NonAscii::kEscape);
}

std::optional<Signature> parse_signature(std::string_view text) {
  const std::size_t open = text.find_first_of("<>");
  const std::size_t close = text.find_first_of("<>", open + 1);
  if (!is_one_field(text) || open == std::string::npos || close == std::string::npos ||
      text[open] != '<' || text[close] != '>' || (open > 0 && text[open - 1] != ' ')) {
    return std::nullopt;
  }
  const auto when = split(text.substr(close + 1), ' ');
  if (when.size() != 3 || !when[0].empty() || when[2].empty()) {
    return std::nullopt;
  }
  const auto time = whole_number<std::int64_t>(when[1], 10);
  if (!time || (when[2][0] != '+' && when[2][0] != '-') || !parse_number(when[2].substr(1))) {
    return std::nullopt;
  }
  return Signature{std::string(text.substr(0, open > 0 ? open - 1 : 0)),
                   std::string(text.substr(open + 1, close - open - 1)), *time,
                   std::string(when[2])};
}

Signature mended_signature(std::string_view text) {
  if (std::optional<Signature> person = parse_signature(text)) {
    return std::move(*person);
  }
  constexpr std::size_t kMaxPartBytes = 1000;
  const std::string_view marks("<>\n\0", 4);
  const auto take_part = [&marks](std::string_view& rest) {
    const std::string_view part = rest.substr(0, rest.find_first_of(marks));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return std::string(trim(part.substr(0, kMaxPartBytes)));
  };
  const auto when = split(trim(text.substr(text.rfind('>') + 1)), ' ');
  Signature person{.name = take_part(text), .email = take_part(text), .zone = "+0000"};
  if (!when.empty()) {
    person.time = whole_number<std::int64_t>(when[0], 10).value_or(0);
  }
  if (when.size() > 1 && parse_signature(fmt::format("<> 0 {}", when[1]))) {
    person.zone = when[1];
  }
  return person;
}

std::string format_signature(const Signature& person) {
  return fmt::format("{} <{}> {} {}", person.name, person.email, person.time, person.zone);
}

std::optional<Mode> parse_mode(std::string_view text) {
  // Those of regular files may also be written short.
  const std::string whole =
      text == "644" || text == "755" ? "100" + std::string(text) : std::string(text);
  for (const Mode mode : {Mode::kFile, Mode::kExecutable, Mode::kSymlink, Mode::kSubmodule}) {
    if (git_mode(mode) == whole) {
      return mode;
    }
  }
  return std::nullopt;
}

bool is_git_id(std::string_view text) {
  return (text.size() == 40 || text.size() == 64) &&
         text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool is_one_field(std::string_view text) {
  constexpr std::size_t kMaxFieldBytes = 4096;
  return text.size() <= kMaxFieldBytes &&
         text.find_first_of(std::string_view("\n\0", 2)) == std::string_view::npos;
}

std::string usable_ref_name(std::string_view name) {
  std::string usable;
  for (const std::string_view part : split(name, '/')) {
    usable += (usable.empty() ? "" : "/") + usable_ref_part(part);
  }
  return usable.empty() || usable.ends_with('.') || usable == "@" ? usable + '_' : usable;
}

bool is_ref_name(std::string_view name) {
  constexpr std::size_t kMaxRefBytes = 1000;
  return name.size() <= kMaxRefBytes && usable_ref_name(name) == name;
}

}  // namespace flr::git
