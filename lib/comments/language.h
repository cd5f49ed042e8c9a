// What the scanner must know about each language. Most of it is data; hooks do the rest.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace flr::comments {

class Lexer;

struct BlockComment {
  std::string_view open;
  std::string_view close;
  bool nests = false;
};

struct Quote {
  std::string_view open;
  std::string_view close;
  bool escapes = true;  // Whether a backslash protects the next byte.
  bool spans_lines = false;
  // Starts code inside the string, and ends with the bracket that opens it. A bare "{" is written
  // twice to stand for itself, and its code may end in a format after ':'.
  std::string_view hole;
  bool absorbs_quotes = false;  // Quotes just before the closing ones belong to the string.
};

// How functions are written. From kShell on, an assignment also declares its variable.
enum class Style : std::uint8_t {
  kNone,
  kTyped,     // int f() { }
  kKeyword,   // fn f() { }
  kScript,    // JavaScript's several ways.
  kShell,     // f() { }
  kIndented,  // def f():
  kRuby,
  kLua,
  kBeginEnd,  // procedure F is begin end;
  kVerilog,
  kCMake,
};

// Looks at the lexer's position, and returns whether it took anything from there.
using Hook = bool (*)(Lexer&);

struct Language {
  std::string_view name;
  // In lower case, with a space after each: ".ext", a whole file name, or "!interpreter".
  std::string_view files;
  std::string_view line_comment;
  std::vector<BlockComment> block_comments;
  std::vector<Quote> quotes;  // Where one starts like another, the longer comes first.
  std::string_view triggers;  // The bytes at which `hook` is asked, before the lists above.
  Hook hook = nullptr;
  Hook line_hook = nullptr;  // Is asked at the start of each line.
  Style style = Style::kNone;
  std::string_view keyword;     // That starts a function, in the styles that have one.
  std::string_view word_bytes;  // Beyond letters, digits, '_' and all that is not ASCII.
  bool splices_lines = false;   // A backslash carries a line comment on.
  bool ticks_in_numbers = false;
  bool has_docstrings = false;
  bool ignores_case = false;

  // Derived from the above.
  enum class Byte : std::uint8_t { kLetter, kDigit, kBlank, kNewline, kMark, kSpecial };
  std::array<Byte, 256> bytes{};
};

// Null if it is none that the scanner knows. `text` matters only for its "#!" line.
const Language* language_of(std::string_view path, std::string_view text = {});
// Whether it is worth reading the file to ask that.
bool could_be_source(std::string_view path);

}  // namespace flr::comments
