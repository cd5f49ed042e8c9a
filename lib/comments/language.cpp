#include "lib/comments/language.h"

#include <cctype>
#include <string>
#include <unordered_map>

#include "lib/base/text.h"
#include "lib/comments/hooks.h"
#include "lib/content/path.h"

namespace flr::comments {
namespace {

constexpr BlockComment kSlashStar{"/*", "*/"};
constexpr BlockComment kNestedSlashStar{.open = "/*", .close = "*/", .nests = true};

constexpr Quote escaped(std::string_view mark, std::string_view interpolation = {}) {
  return {.open = mark, .close = mark, .interpolation = interpolation};
}

constexpr Quote verbatim(std::string_view mark) {
  return {.open = mark, .close = mark, .escapes = false};
}

constexpr Quote multiline(Quote quote) {
  quote.spans_lines = true;
  return quote;
}

// A multi-line string whose last characters may be quotes, as in """a"""".
constexpr Quote absorbing(Quote quote, std::string_view interpolation = {}) {
  quote.absorbs_quotes = true;
  quote.interpolation = interpolation;
  return multiline(quote);
}

constexpr std::string_view kDouble = "\"";
constexpr std::string_view kSingle = "'";
constexpr std::string_view kTripleDouble = R"(""")";
constexpr std::string_view kTripleSingle = "'''";

Language like_c(std::string_view name, std::string_view files) {
  return {.name = name,
          .files = files,
          .line_comment = "//",
          .block_comments = {kSlashStar},
          .quotes = {escaped(kDouble), escaped(kSingle)},
          .triggers = "#\"",
          .hook = hook_c,
          .style = Style::kTyped,
          .splices_lines = true,
          .has_digit_separators = true};
}

Language like_javascript(std::string_view name, std::string_view files, std::string_view triggers) {
  return {.name = name,
          .files = files,
          .line_comment = "//",
          .block_comments = {kSlashStar},
          .quotes = {escaped(kDouble), escaped(kSingle), multiline(escaped("`", "${"))},
          .triggers = triggers,
          .hook = hook_javascript,
          .style = Style::kScript,
          .word_bytes = "$"};
}

std::vector<Language> brace_languages() {
  return {
      like_c("c", ".c .h "),
      like_c("cpp",
             ".cc .cpp .cxx .c++ .hh .hpp .hxx .h++ .inl .ipp .tpp .ino .cu .cuh .cppm .ixx .mm "),
      like_c("glsl", ".glsl .vert .frag .geom .comp .tesc .tese .gdshader "),
      like_c("hlsl", ".hlsl .hlsli .fx .fxh .cginc .compute .shader .usf .ush "),
      like_javascript("javascript", ".js .jsx .mjs .cjs !node ", "/<"),
      like_javascript("typescript", ".ts .mts .cts ", "/"),
      like_javascript("tsx", ".tsx ", "/<"),
      {.name = "csharp",
       .files = ".cs .csx ",
       .line_comment = "//",
       .block_comments = {kSlashStar},
       .quotes = {escaped(kSingle)},
       .triggers = "#\"$@",
       .hook = hook_csharp,
       .style = Style::kTyped},
      {.name = "java",
       .files = ".java ",
       .line_comment = "//",
       .block_comments = {kSlashStar},
       .quotes = {multiline(escaped(kTripleDouble)), escaped(kDouble), escaped(kSingle)},
       .style = Style::kTyped,
       .word_bytes = "$"},
      {.name = "go",
       .files = ".go ",
       .line_comment = "//",
       .block_comments = {kSlashStar},
       .quotes = {escaped(kDouble), escaped(kSingle), multiline(verbatim("`"))},
       .style = Style::kKeyword,
       .keyword = "func"},
      {.name = "rust",
       .files = ".rs ",
       .line_comment = "//",
       .block_comments = {kNestedSlashStar},
       .quotes = {multiline(escaped(kDouble)), escaped(kSingle)},
       .triggers = "'\"#",
       .hook = hook_rust,
       .style = Style::kKeyword,
       .keyword = "fn"},
      {.name = "kotlin",
       .files = ".kt .kts ",
       .line_comment = "//",
       .block_comments = {kNestedSlashStar},
       .quotes = {absorbing(verbatim(kTripleDouble), "${"), escaped(kDouble, "${"),
                  escaped(kSingle), verbatim("`")},
       .style = Style::kKeyword,
       .keyword = "fun"},
      {.name = "swift",
       .files = ".swift ",
       .line_comment = "//",
       .block_comments = {kNestedSlashStar},
       .quotes = {multiline(escaped(kTripleDouble, "\\(")), escaped(kDouble, "\\(")},
       .triggers = "#/",
       .hook = hook_swift,
       .style = Style::kKeyword,
       .keyword = "func"},
  };
}

std::vector<Language> script_languages() {
  const std::vector<Quote> python_quotes = {multiline(escaped(kTripleDouble)),
                                            multiline(escaped(kTripleSingle)), escaped(kDouble),
                                            escaped(kSingle)};
  return {
      {.name = "python",
       .files = ".py .pyi .pyw sconstruct sconscript !python ",
       .line_comment = "#",
       .quotes = python_quotes,
       .triggers = "'\"",
       .hook = hook_python,
       .style = Style::kIndented,
       .keyword = "def",
       .has_docstrings = true},
      {.name = "gdscript",
       .files = ".gd ",
       .line_comment = "#",
       .quotes = python_quotes,
       .style = Style::kIndented,
       .keyword = "func"},
      {.name = "ruby",
       .files = ".rb .rake .gemspec .ru rakefile gemfile !ruby ",
       .line_comment = "#",
       .quotes = {multiline(escaped(kDouble, "#{")), multiline(escaped("`", "#{")),
                  multiline(escaped(kSingle))},
       .triggers = "/%<?$`",
       .hook = hook_ruby,
       .line_hook = line_hook_ruby,
       .style = Style::kRuby},
      {.name = "shell",
       .files = ".sh .bash .zsh .ksh .bashrc .profile !sh !bash !dash !zsh !ksh ",
       .line_comment = "#",
       .quotes = {multiline(verbatim(kSingle))},
       .triggers = "#\\\"$<()`",
       .hook = hook_shell,
       .line_hook = line_hook_heredocs,
       .style = Style::kShell},
      {.name = "lua",
       .files = ".lua !lua ",
       .line_comment = "--",
       .quotes = {multiline(escaped(kDouble)), multiline(escaped(kSingle))},
       .triggers = "-[",
       .hook = hook_lua,
       .style = Style::kLua},
      {.name = "make",
       .files = ".mk .mak .make makefile gnumakefile makefile.am makefile.in !make ",
       .line_comment = "#",
       .triggers = "\\$",
       .hook = hook_make,
       .line_hook = line_hook_make,
       .splices_lines = true},
      {.name = "cmake",
       .files = ".cmake cmakelists.txt ",
       .line_comment = "#",
       .quotes = {multiline(escaped(kDouble))},
       .triggers = "#[\\",
       .hook = hook_cmake,
       .style = Style::kCMake},
  };
}

std::vector<Language> hardware_and_data_languages() {
  return {
      {.name = "vhdl",
       .files = ".vhd .vhdl ",
       .line_comment = "--",
       .block_comments = {kSlashStar},
       .quotes = {verbatim(kDouble), verbatim("\\")},
       .triggers = "'",
       .hook = hook_apostrophe,
       .style = Style::kBeginEnd,
       .ignores_case = true},
      {.name = "ada",
       .files = ".ada .adb .ads ",
       .line_comment = "--",
       .quotes = {verbatim(kDouble)},
       .triggers = "'",
       .hook = hook_apostrophe,
       .style = Style::kBeginEnd,
       .ignores_case = true},
      {.name = "verilog",
       .files = ".v .vh .sv .svh ",
       .line_comment = "//",
       .block_comments = {kSlashStar},
       .quotes = {multiline(escaped(kTripleDouble)), escaped(kDouble)},
       .triggers = "\\",
       .hook = hook_verilog,
       .style = Style::kVerilog},
      {.name = "sql",
       .files = ".sql ",
       .line_comment = "--",
       .block_comments = {kNestedSlashStar},
       .quotes = {multiline(verbatim(kSingle)), multiline(verbatim(kDouble)), verbatim("`")},
       .style = Style::kBeginEnd,
       .ignores_case = true},
      {.name = "yaml",
       .files = ".yml .yaml ",
       .line_comment = "#",
       .quotes = {multiline(escaped(kDouble)), multiline(verbatim(kSingle))},
       .triggers = "#'\"|>",
       .hook = hook_yaml},
      {.name = "toml",
       .files = ".toml ",
       .line_comment = "#",
       .quotes = {absorbing(escaped(kTripleDouble)), absorbing(verbatim(kTripleSingle)),
                  escaped(kDouble), verbatim(kSingle)}},
      {.name = "html",
       .files = ".html .htm .vue .svelte ",
       .line_hook = hook_html,
       .style = Style::kScript},
      {.name = "xml",
       .files = ".xml .xhtml .xsd .xsl .xslt .svg .xaml .plist .csproj .vcxproj .props .targets ",
       .line_hook = hook_xml},
      {.name = "css",
       .files = ".css ",
       .block_comments = {kSlashStar},
       .quotes = {escaped(kDouble), escaped(kSingle)},
       .triggers = "(\\",
       .hook = hook_css},
      {.name = "scss",
       .files = ".scss .less ",
       .line_comment = "//",
       .block_comments = {kSlashStar},
       .quotes = {escaped(kDouble), escaped(kSingle)},
       .triggers = "(\\",
       .hook = hook_css},
  };
}

void classify_bytes(Language& language) {
  using Byte = Language::Byte;
  for (int byte = 0; byte < 256; ++byte) {
    const bool is_letter = byte >= 0x80 || std::isalpha(byte) != 0 || byte == '_';
    const Byte other = byte <= ' ' ? Byte::kBlank : Byte::kMark;
    language.bytes.at(byte) =
        is_letter ? Byte::kLetter : (std::isdigit(byte) != 0 ? Byte::kDigit : other);
  }
  const auto mark = [&](std::string_view bytes, Byte kind) {
    for (const unsigned char byte : bytes) {
      language.bytes.at(byte) = kind;
    }
  };
  mark("\n", Byte::kNewline);
  mark(language.word_bytes, Byte::kLetter);
  mark(language.triggers, Byte::kSpecial);
  mark(language.line_comment.substr(0, 1), Byte::kSpecial);
  for (const BlockComment& comment : language.block_comments) {
    mark(comment.open.substr(0, 1), Byte::kSpecial);
  }
  for (const Quote& quote : language.quotes) {
    mark(quote.open.substr(0, 1), Byte::kSpecial);
  }
}

class Languages {
 public:
  Languages() {
    for (const auto& group :
         {brace_languages(), script_languages(), hardware_and_data_languages()}) {
      all_.insert(all_.end(), group.begin(), group.end());
    }
    for (Language& language : all_) {
      classify_bytes(language);
      for (const std::string_view key : split(trim(language.files), ' ')) {
        by_key_.emplace(key, &language);
      }
    }
  }

  [[nodiscard]] const Language* find(std::string_view key) const {
    const auto found = by_key_.find(key);
    return found == by_key_.end() ? nullptr : found->second;
  }

 private:
  std::vector<Language> all_;
  std::unordered_map<std::string_view, const Language*> by_key_;
};

// Returns the key of a "#!" line's interpreter, such as "!python" for "#!/usr/bin/env -S python3.11
// -u".
std::string interpreter_key(std::string_view line) {
  for (std::string_view word : split(line, ' ')) {
    word = base_name(trim(word));
    if (!word.empty() && word != "env" && word[0] != '-') {
      return '!' + std::string(word.substr(0, word.find_first_of("0123456789")));
    }
  }
  return "";
}

}  // namespace

const Language* language_of(std::string_view path, std::string_view text) {
  static const Languages languages;
  const std::string name = ascii_lower(base_name(path));
  if (const Language* named = name.starts_with('!') ? nullptr : languages.find(name)) {
    return named;
  }
  if (const std::size_t dot = name.rfind('.'); dot != std::string::npos) {
    return languages.find(std::string_view(name).substr(dot));
  }
  return text.starts_with("#!") ? languages.find(interpreter_key(first_line(text.substr(2, 200))))
                                : nullptr;
}

bool could_be_source(std::string_view path) {
  return language_of(path) != nullptr || base_name(path).find('.') == std::string_view::npos;
}

}  // namespace flr::comments
