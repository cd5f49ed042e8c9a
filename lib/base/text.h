// Showing and comparing text that users wrote. FLR stores bytes; these never change what it stores.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flr {

// One line that is safe on a terminal: control characters, direction overrides and bytes that are
// not UTF-8 become \xNN.
std::string printable(std::string_view bytes);
// The same, but tabs and line ends (LF or CRLF) stay.
std::string printable_lines(std::string_view bytes);
// printable() in single quotes, for messages.
std::string quote(std::string_view bytes);
// Valid UTF-8, for JSON: only bytes that are not UTF-8 become \xNN.
std::string escape_invalid(std::string_view bytes);
// One word of a shell command, for hints that people paste.
std::string shell_word(std::string_view bytes);

bool is_ascii(std::string_view bytes);
// Unicode's two spellings, NFC and NFD. Bytes that are not UTF-8 come back as they are.
std::string composed(std::string_view bytes);
std::string decomposed(std::string_view bytes);
// For searching: one spelling, and one letter case.
std::string folded(std::string_view bytes);

// The same, with one space for each character that is no letter, digit or '_'.
std::string search_words(std::string_view bytes);

// A file's content as UTF-8, whatever its encoding. Nothing if it is not text.
std::optional<std::string> decode_text(std::string_view bytes);
// For text whose encoding is known. Nothing if it is not in that encoding.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool is_one_of(char byte, std::string_view bytes) {
  return bytes.find(byte) != std::string_view::npos;
}

std::string ascii_lower(std::string_view text);
std::string ascii_upper(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view first_line(std::string_view text);
// Keeps empty pieces. Empty text has no pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view without_byte_order_mark(std::string_view text);
// The lines of a file that people type, without a BOM or line ends.
std::vector<std::string_view> typed_lines(std::string_view text);
// Whether a file that people type would be misread as one line.
bool ends_lines_with_bare_cr(std::string_view text);
// Decimal digits only.
std::optional<std::uint64_t> parse_number(std::string_view text);

// "1 file", "2 files".
std::string count_of(std::uint64_t count, std::string_view noun);
// "912 B", "1.5 MiB".
std::string human_bytes(std::uint64_t bytes);

}  // namespace flr
