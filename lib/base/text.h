// Functions for showing and comparing text that users wrote. FLR stores such text as bytes, and
// never stores the converted forms in its place.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flr {

// Returns one line that is safe to print on a terminal. Control characters, direction overrides and
// bytes that are not UTF-8 become \xNN.
std::string printable(std::string_view bytes);
// Like printable(), but keeps tabs and line endings (LF or CRLF).
std::string printable_lines(std::string_view bytes);
// Returns printable(bytes) in single quotes, for use in messages.
std::string quote(std::string_view bytes);
// Returns valid UTF-8, as JSON needs. Only the bytes that are not UTF-8 become \xNN.
std::string escape_invalid(std::string_view bytes);

bool is_ascii(std::string_view bytes);
// Convert to Unicode's normal forms NFC and NFD. Text that is not UTF-8 is returned unchanged.
std::string composed(std::string_view bytes);
std::string decomposed(std::string_view bytes);
// Converts to NFC and folds letter case, so that a search can ignore both kinds of difference.
std::string folded(std::string_view bytes);

// Like folded(), but each character that is not a letter, a digit or '_' becomes a space.
std::string search_words(std::string_view bytes);

// Detects the encoding of a file's content, and converts it to UTF-8. Returns nullopt if the
// content is not text.
std::optional<std::string> decode_text(std::string_view bytes);

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

inline bool is_one_of(char byte, std::string_view bytes) {
  return bytes.find(byte) != std::string_view::npos;
}

std::string ascii_lower(std::string_view text);
std::string ascii_upper(std::string_view text);
// Removes spaces, tabs and line endings from both ends.
std::string_view trim(std::string_view text);
// Returns the text before the first CR or LF.
std::string_view first_line(std::string_view text);
// Keeps empty pieces, so "a,,b" has three. An empty text has no pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view without_byte_order_mark(std::string_view text);
// Splits a file that people edit by hand, such as an ignore file, into lines. Drops the line
// endings and a byte order mark.
std::vector<std::string_view> typed_lines(std::string_view text);
// Whether the lines end in a CR alone. typed_lines() would mistake such a file for one line.
bool ends_lines_with_bare_cr(std::string_view text);
// Returns nullopt unless the text is all decimal digits, and the number fits.
std::optional<std::uint64_t> parse_number(std::string_view text);

// Reads "50M", "2GiB" or a plain count of bytes, in any letter case. The units are powers of 1024.
std::optional<std::uint64_t> parse_size(std::string_view text);

// Returns, for example, "1 file" or "2 files".
std::string count_of(std::uint64_t count, std::string_view noun);
// Returns, for example, "912 B" or "1.5 MiB".
std::string human_bytes(std::uint64_t bytes);

}  // namespace flr
