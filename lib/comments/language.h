// What the scanner must know about each language. Most of it is data, and hooks handle the rest.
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

// One kind of string literal.
struct Quote {
  std::string_view open;
  std::string_view close;
  bool escapes = true;  // Whether a backslash protects the next byte.
  bool spans_lines = false;
  // What starts an interpolation, which is code inside the string, such as "${". Its last byte is
  // the opening bracket. If it is just "{", then "{{" is a literal brace, and the code may be
  // followed by ':' and a format.
  std::string_view interpolation;
  bool absorbs_quotes = false;  // Quotes just before the closing ones belong to the string.
};

// How a language writes its functions. The order matters: in the styles from kShell on, an
// assignment also declares its variable.
enum class Style : std::uint8_t {
  kNone,
  kTyped,     // int f() { }
  kKeyword,   // fn f() { }
  kScript,    // function f() { }, f() { } and f = () => { }
  kShell,     // f() { }
  kIndented,  // def f():
  kRuby,
  kLua,
  kBeginEnd,  // procedure F is begin end;
  kVerilog,
  kCMake,
};

// Looks at the text at the lexer's position. Returns whether it consumed any.
using Hook = bool (*)(Lexer&);

struct Language {
  std::string_view name;
  // How its files are recognized: by ".ext", by a whole file name, or by "!interpreter" for a "#!"
  // line. Each is in lower case, and followed by a space.
  std::string_view files;
  std::string_view line_comment;
  std::vector<BlockComment> block_comments;
  std::vector<Quote> quotes;  // If one opening quote starts like another, the longer comes first.
  // The bytes at which `hook` is called, before the lists above are tried.
  std::string_view triggers;
  Hook hook = nullptr;
  Hook line_hook = nullptr;  // Is called at the start of each line.
  Style style = Style::kNone;
  std::string_view keyword;  // The word that starts a function, if the style has one.
  // Allowed in names, besides letters, digits, '_' and non-ASCII bytes.
  std::string_view word_bytes;
  bool splices_lines = false;  // A final backslash continues a line comment on the next line.
  bool has_digit_separators = false;  // As in 1'000.
  bool has_docstrings = false;
  bool ignores_case = false;

  // The class of each byte, which is computed from the members above.
  enum class Byte : std::uint8_t { kLetter, kDigit, kBlank, kNewline, kMark, kSpecial };
  std::array<Byte, 256> bytes{};
};

// Returns null if the scanner does not know the file's language. `text` is used only for its "#!"
// line.
const Language* language_of(std::string_view path, std::string_view text = {});
// Whether language_of() might find a language, so that the file is worth reading.
bool could_be_source(std::string_view path);

}  // namespace flr::comments
