// Hooks for HTML, XML, CSS and YAML, in which most text is data.
#include "lib/base/text.h"
#include "lib/comments/hooks.h"

namespace flr::comments {
namespace {

constexpr std::string_view kSpaces = " \t\r\n";

// Returns the offset just past the '>' of the tag or declaration that starts here.
std::size_t tag_end(const Lexer& lexer) {
  // In a tag, a quote counts only after '='. A declaration ends at a '[', because comments may
  // follow inside the brackets.
  const bool is_declaration = lexer.peek(1) == '!';
  char last = '\0';
  for (std::size_t end = lexer.at; end < lexer.text.size(); ++end) {
    const char next = lexer.text[end];
    if (next == '>' || (next == '[' && is_declaration)) {
      return end + 1;
    }
    if ((next == '"' || next == '\'') && (last == '=' || is_declaration)) {
      end = lexer.find({&next, 1}, end + 1);
    }
    last = is_one_of(next, kSpaces) ? last : next;
  }
  return lexer.text.size();
}

const Language* embedded_language(const std::string& name, const std::string& tag) {
  const auto says = [&](std::string_view part) { return tag.find(part) != std::string::npos; };
  if (name == "style") {
    return language_of(says("scss") || says("less") ? ".scss" : ".css");
  }
  const bool is_script = !says(" type=") || says("script\"") || says("script'") ||
                         says("javascript") || says("module") || says("babel");
  return name == "script" && is_script ? language_of(says("lang=\"ts\"") ? ".ts" : ".js") : nullptr;
}

// In these elements of HTML, nothing is markup until the closing tag.
void take_raw_element(Lexer& lexer, const std::string& name, const std::string& tag) {
  if (!is_one_of(name, {"script", "style", "textarea", "title", "xmp"})) {
    return;
  }
  std::size_t end = lexer.find("</", lexer.at);
  while (end < lexer.text.size() && ascii_lower(lexer.text.substr(end + 2, name.size())) != name) {
    end = lexer.find("</", end + 2);
  }
  if (const Language* language = embedded_language(name, tag)) {
    Lexer(lexer.text.substr(0, end), lexer.at, *language, lexer.out).run();
  }
  lexer.at = end;
}

void take_markup_comment(Lexer& lexer, bool is_html) {
  // HTML lets "<!-->" and "--!>" end a comment too.
  const std::size_t text_begin = lexer.at + 4;
  std::size_t end = lexer.find("--", is_html ? lexer.at + 2 : text_begin);
  const auto closes = [&](std::string_view close) {
    return lexer.text.substr(end).starts_with(close);
  };
  while (end < lexer.text.size() && !closes("-->") && !(is_html && closes("--!>"))) {
    end = lexer.find("--", end + 1);
  }
  lexer.take_comment(std::min(text_begin, end), end, lexer.find(">", end) + 1);
}

bool take_markup(Lexer& lexer, bool is_html) {
  while (lexer.at < lexer.text.size()) {
    if (lexer.sees("<!--")) {
      take_markup_comment(lexer, is_html);
    } else if (lexer.sees("<![CDATA[")) {
      lexer.take_string_until("]]>", lexer.at);
    } else if (lexer.sees("<?")) {
      lexer.take_string_until(is_html ? ">" : "?>", lexer.at);
    } else if (lexer.peek() == '<' &&
               (lexer.is_word_byte(lexer.at + 1) || is_one_of(lexer.peek(1), "/!"))) {
      const std::size_t name_end = lexer.find_any(" \t\r\n>", lexer.at);
      const std::string_view name = lexer.text.substr(lexer.at + 1, name_end - lexer.at - 1);
      lexer.take(Kind::kString, tag_end(lexer));
      if (is_html) {
        take_raw_element(lexer, ascii_lower(name), ascii_lower(lexer.last()));
      }
    } else if (is_one_of(lexer.peek(), kSpaces)) {
      ++lexer.at;
    } else {
      lexer.take(Kind::kString, lexer.find("<", lexer.at + 1));
    }
  }
  return true;
}

// Whether a YAML value may start here, as opposed to this being the middle of one.
bool starts_yaml_value(const Lexer& lexer) {
  const Token* token = lexer.last_token();
  if (token == nullptr || lexer.is_at_line_start()) {
    return true;
  }
  const std::string_view last = lexer.last();
  const bool is_apart = token->end() < lexer.at;
  const bool follows_tag = token->kind == Kind::kWord && is_one_of(lexer.last(1), {"!", "&"});
  const bool follows_key =
      last == ":" && (is_apart || is_one_of(lexer.byte(token->begin - 1), "\"'"));
  const bool follows_dash =
      is_one_of(last, {"-", "?"}) && (token->starts_line || lexer.last(1) == "-");
  const bool follows_quote = token->kind == Kind::kString && !is_apart;
  if (follows_key || follows_quote || (is_apart && (follows_tag || follows_dash))) {
    return true;
  }

  // Brackets and commas count only in a list or map that began as a value.
  constexpr std::size_t kMaxLookBack = 256;
  for (std::size_t back = 0; is_one_of(last, {"[", "{", ","}) && back < kMaxLookBack; ++back) {
    const Token* earlier = lexer.last_token(back);
    if (earlier == nullptr || earlier->starts_line) {
      return earlier != nullptr &&
             (earlier->kind == Kind::kString || is_one_of(lexer.last(back), {"[", "{"}));
    }
    if (is_one_of(lexer.last(back), {"[", "{"}) && is_one_of(lexer.last(back + 1), {":", "-"})) {
      return true;
    }
  }
  return is_one_of(last, {"[", "{", ","});
}

// Returns the column of the key or dash whose value starts at `header`.
std::size_t yaml_parent_column(const Lexer& lexer, std::size_t header) {
  const std::size_t line = lexer.text.substr(0, header).rfind('\n') + 1;
  const std::size_t key = lexer.skip(" -", line);
  const std::size_t dash = lexer.text.substr(line, key - line).rfind('-');
  return key == header && dash != std::string_view::npos ? dash : key - line;
}

bool take_block_scalar(Lexer& lexer) {
  const std::size_t header = lexer.at;
  const std::size_t header_end = lexer.skip("+-0123456789", header + 1);
  const std::size_t after = lexer.skip(" \t\r", header_end);
  if (lexer.byte(after) != '\n' && (lexer.byte(after) != '#' || after == header_end)) {
    return false;
  }
  const std::string_view options = lexer.text.substr(header, header_end - header);
  const std::size_t parent = yaml_parent_column(lexer, header);
  lexer.take(Kind::kMark, header_end);
  lexer.at = after;
  if (lexer.peek() == '#') {
    lexer.take_line_comment(false);
  }

  // The header may state the text's indentation. Otherwise the text's first line sets it.
  const std::size_t digit = options.find_first_of("123456789");
  std::size_t indent = digit == std::string_view::npos ? 0 : parent + (options[digit] - '0');
  std::size_t end = lexer.find("\n", lexer.at);
  for (; end < lexer.text.size(); end = lexer.find("\n", end + 1)) {
    const std::size_t first = lexer.skip(" ", end + 1);
    if (is_one_of(lexer.byte(first), "\r\n")) {
      continue;
    }
    indent = indent == 0 ? std::max(first - end - 1, parent + 1) : indent;
    if (first - end - 1 < indent) {
      break;
    }
  }
  return lexer.take(Kind::kString, end);
}

}  // namespace

bool hook_html(Lexer& lexer) {
  return take_markup(lexer, true);
}

bool hook_xml(Lexer& lexer) {
  return take_markup(lexer, false);
}

bool hook_css(Lexer& lexer) {
  if (lexer.peek() == '\\') {
    return lexer.take(Kind::kString, lexer.at + 2);
  }
  return ascii_lower(lexer.prefix()) == "url" &&
         !is_one_of(lexer.byte(lexer.skip(kSpaces, lexer.at + 1)), "'\"") &&
         lexer.take_quote({.open = "(", .close = ")"});
}

bool hook_yaml(Lexer& lexer) {
  const bool is_plain =
      lexer.peek() == '#' ? !is_one_of(lexer.byte_before(), kSpaces) : !starts_yaml_value(lexer);
  if (is_plain) {
    return lexer.take(Kind::kMark, lexer.at + 1);
  }
  return is_one_of(lexer.peek(), "|>") && take_block_scalar(lexer);
}

}  // namespace flr::comments
