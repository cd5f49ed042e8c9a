#include "lib/base/text.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace flr {
namespace {

const utf8proc_uint8_t* as_unsigned(std::string_view bytes) {
  return reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
}

// Whether a character could move a terminal's cursor, or reorder the text around it.
bool steers_terminal(utf8proc_int32_t point) {
  const bool control = point < 0x20 || (point >= 0x7f && point < 0xa0);
  const bool direction =
      (point >= 0x202a && point <= 0x202e) || (point >= 0x2066 && point <= 0x2069);
  return control || direction;
}

// Copies each character for which keep(point, rest) holds, and escapes everything else.
template <typename Keep>
std::string escape_unless(std::string_view bytes, Keep keep) {
  std::string out;
  out.reserve(bytes.size());
  while (!bytes.empty()) {
    const auto plain =
        std::ranges::find_if(bytes, [](char byte) { return byte < ' ' || byte > '~'; }) -
        bytes.begin();
    if (plain > 0) {
      out += bytes.substr(0, plain);
      bytes.remove_prefix(plain);
      continue;
    }
    utf8proc_int32_t point = 0;
    const auto length = utf8proc_iterate(as_unsigned(bytes), std::ssize(bytes), &point);
    if (length > 0 && keep(point, bytes)) {
      out += bytes.substr(0, length);
      bytes.remove_prefix(length);
    } else {
      out += fmt::format("\\x{:02x}", *as_unsigned(bytes));
      bytes.remove_prefix(1);
    }
  }
  return out;
}

std::string normalized(std::string_view bytes, utf8proc_option_t form) {
  if (is_ascii(bytes)) {
    return std::string(bytes);
  }
  utf8proc_uint8_t* result = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | form);
  const auto length = utf8proc_map(as_unsigned(bytes), std::ssize(bytes), &result, options);
  const std::unique_ptr<void, decltype(&std::free)> owner(result, &std::free);
  return length < 0 ? std::string(bytes) : std::string(reinterpret_cast<char*>(result), length);
}

}  // namespace

std::string printable(std::string_view bytes) {
  return escape_unless(bytes, [](auto point, auto) { return !steers_terminal(point); });
}

std::string printable_lines(std::string_view bytes) {
  return escape_unless(bytes, [](auto point, std::string_view rest) {
    return !steers_terminal(point) || point == '\t' || point == '\n' || rest.starts_with("\r\n");
  });
}

std::string quote(std::string_view bytes) {
  return fmt::format("'{}'", printable(bytes));
}

std::string escape_invalid(std::string_view bytes) {
  return escape_unless(bytes, [](auto, auto) { return true; });
}

bool is_ascii(std::string_view bytes) {
  // Eight bytes at a time, since a search asks this of every file.
  std::uint64_t seen = 0;
  for (; bytes.size() >= sizeof seen; bytes.remove_prefix(sizeof seen)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    seen |= word;
  }
  for (const unsigned char byte : bytes) {
    seen |= byte;
  }
  return (seen & 0x8080808080808080) == 0;
}

std::string composed(std::string_view bytes) {
  return normalized(bytes, UTF8PROC_COMPOSE);
}

std::string decomposed(std::string_view bytes) {
  return normalized(bytes, UTF8PROC_DECOMPOSE);
}

std::string folded(std::string_view bytes) {
  return ascii_lower(
      normalized(bytes, static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD)));
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return lower;
}

std::string ascii_upper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) {
    c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  }
  return upper;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  // Most texts are paths, which this saves from growing the list several times.
  constexpr std::size_t kUsualPieces = 8;
  std::vector<std::string_view> pieces;
  pieces.reserve(kUsualPieces);
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view kMark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(kMark) ? kMark.size() : 0);
}

std::vector<std::string_view> typed_lines(std::string_view text) {
  text = without_byte_order_mark(text);
  if (text.ends_with('\n')) {
    text.remove_suffix(1);
  }
  std::vector<std::string_view> lines = split(text, '\n');
  for (std::string_view& line : lines) {
    if (line.ends_with('\r')) {
      line.remove_suffix(1);
    }
  }
  return lines;
}

bool ends_lines_with_bare_cr(std::string_view text) {
  return text.find('\n') == std::string_view::npos &&
         trim(text).find('\r') != std::string_view::npos;
}

std::optional<std::uint64_t> parse_number(std::string_view text) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  constexpr std::string_view kUnits = "kmgt";
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::optional<std::uint64_t> count = parse_number(text.substr(0, digits));
  const std::string rest = ascii_lower(text.substr(digits));
  const std::size_t unit = rest.empty() ? std::string_view::npos : kUnits.find(rest[0]);
  const std::size_t shift = unit == std::string_view::npos ? 0 : 10 * (unit + 1);
  if (!count || !is_one_of(rest.substr(shift == 0 ? 0 : 1), {"", "b", "ib"}) ||
      *count > (UINT64_MAX >> shift)) {
    return std::nullopt;
  }
  return *count << shift;
}

std::string count_of(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string human_bytes(std::uint64_t bytes) {
  constexpr double kStep = 1024;
  constexpr std::array kUnits = {"B", "KiB", "MiB", "GiB", "TiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= kStep && unit + 1 < kUnits.size(); ++unit) {
    amount /= kStep;
  }
  return fmt::format("{:.{}f} {}", amount, unit == 0 ? 0 : 1, kUnits[unit]);
}

std::string search_words(std::string_view bytes) {
  const std::string text = folded(bytes);
  std::string words;
  for (std::string_view rest = text; !rest.empty();) {
    utf8proc_int32_t point = 0;
    const auto length = std::max<utf8proc_ssize_t>(
        utf8proc_iterate(as_unsigned(rest), std::ssize(rest), &point), 1);
    const utf8proc_category_t category = utf8proc_category(point);
    const bool is_part =
        point == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO);
    words += is_part ? rest.substr(0, length) : " ";
    rest.remove_prefix(length);
  }
  return words;
}

}  // namespace flr
