#include "lib/comments/lexer.h"

#include <algorithm>

namespace flr::comments {
namespace {

using Byte = Language::Byte;

char opening_of(char close) {
  return close == ')' ? '(' : '{';
}

char closing_of(char open) {
  return open == '(' ? ')' : '}';
}

}  // namespace

Lexed lex(std::string_view text, const Language& language) {
  constexpr std::size_t kUsualTokenBytes = 4;
  Lexed lexed;
  lexed.tokens.reserve(text.size() / kUsualTokenBytes);

  // A "#!" line is neither code nor a comment. Rust's #![...] only looks like one.
  const bool names_interpreter = text.starts_with("#!") && !text.starts_with("#![");
  const std::size_t start = names_interpreter ? std::min(text.find('\n'), text.size()) : 0;
  Lexer(text, start, language, lexed).run();
  return lexed;
}

void Lexer::run() {
  if (language.line_hook != nullptr) {
    language.line_hook(*this);
  }
  take_code('\0', false);
}

bool Lexer::is_word_byte(std::size_t offset) const {
  return language.bytes[static_cast<unsigned char>(byte(offset))] <= Byte::kDigit;
}

std::size_t Lexer::find(std::string_view bytes, std::size_t from) const {
  return std::min(text.find(bytes, from), text.size());
}

std::size_t Lexer::find_any(std::string_view any_of, std::size_t from) const {
  return std::min(text.find_first_of(any_of, from), text.size());
}

std::size_t Lexer::skip(std::string_view any_of, std::size_t from) const {
  return std::min(text.find_first_not_of(any_of, from), text.size());
}

std::size_t Lexer::word_end(std::size_t from) const {
  while (is_word_byte(from)) {
    ++from;
  }
  return from;
}

const Token* Lexer::last_token(std::size_t back) const {
  return back < sink_->size() ? &(*sink_)[sink_->size() - 1 - back] : nullptr;
}

std::string_view Lexer::last(std::size_t back) const {
  const Token* token = last_token(back);
  return token != nullptr ? text.substr(token->begin, token->length) : std::string_view();
}

std::string_view Lexer::prefix() const {
  const Token* token = last_token();
  return token != nullptr && token->kind == Kind::kWord && token->end() == at ? last()
                                                                              : std::string_view();
}

bool Lexer::take(Kind kind, std::size_t end) {
  end = std::min(end, text.size());
  sink_->push_back(Token{static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(end - at), kind,
                         at_line_start_});
  at_line_start_ = false;
  at = end;
  return true;
}

bool Lexer::take_comment(std::size_t text_begin, std::size_t text_end, std::size_t end) {
  const auto offset = [this](std::size_t value) {
    return static_cast<std::uint32_t>(std::min(value, text.size()));
  };
  out.comments.push_back(
      {offset(at), offset(text_begin), offset(std::max(text_begin, text_end)), offset(end)});
  at = offset(end);
  return true;
}

bool Lexer::take_string_until(std::string_view close, std::size_t from) {
  return take(Kind::kString, find(close, from) + close.size());
}

bool Lexer::take_comment_until(std::string_view close, std::size_t from) {
  const std::size_t text_end = find(close, from);
  return take_comment(from, text_end, text_end + close.size());
}

bool Lexer::take_line_comment(bool splices) {
  const auto without_return = [this](std::size_t end) {
    return end - (text[end - 1] == '\r' ? 1 : 0);
  };
  std::size_t end = find("\n", at);
  while (splices && end < text.size() && text[without_return(end) - 1] == '\\') {
    end = find("\n", end + 1);
  }
  return take_comment(at + language.line_comment.size(), without_return(end), without_return(end));
}

void Lexer::take_block_comment(const BlockComment& comment) {
  const std::size_t text_begin = at + comment.open.size();
  if (!comment.nests) {
    take_comment_until(comment.close, text_begin);
    return;
  }
  std::size_t end = text_begin;
  for (std::size_t depth = 1; end < text.size();) {
    const std::string_view rest = text.substr(end);
    if (rest.starts_with(comment.close) && --depth == 0) {
      break;
    }
    const bool opens = rest.starts_with(comment.open);
    depth += opens ? 1 : 0;
    end += opens || rest.starts_with(comment.close) ? comment.close.size() : 1;
  }
  take_comment(text_begin, end, end + comment.close.size());
}

void Lexer::give_up(const Checkpoint& start, std::size_t reached) {
  wasted_ += reached - start.at;
  at = start.at;
  at_line_start_ = start.at_line_start;
  sink_->resize(std::min(start.tokens, sink_->size()));
  out.comments.resize(start.comments);
}

// Consumes the string so far, and the interpolation at `from`. Returns where the string continues.
std::size_t Lexer::take_quoted_interpolation(const Quote& quote, std::size_t from) {
  const bool is_bare = quote.interpolation == "{";
  if (is_bare && byte(from + 1) == '{') {
    return from + 2;
  }
  take(Kind::kString, from + quote.interpolation.size());
  take_interpolation(closing_of(quote.interpolation.back()), is_bare);
  return at;
}

bool Lexer::take_quote(const Quote& quote) {
  const Checkpoint start = checkpoint();
  const char interpolation_start =
      quote.interpolation.empty() ? quote.close[0] : quote.interpolation[0];
  std::size_t end = at + quote.open.size();
  while (end < text.size()) {
    const char next = text[end];
    if (next == interpolation_start && !quote.interpolation.empty() &&
        text.substr(end).starts_with(quote.interpolation)) {
      end = take_quoted_interpolation(quote, end);
    } else if (next == '\\' && quote.escapes) {
      // Where a plain '{' starts an interpolation, a backslash does not escape it.
      const bool protects = quote.interpolation != "{" || byte(end + 1) != '{';
      end += protects ? (text.substr(end + 1).starts_with("\r\n") ? 3 : 2) : 1;
    } else if (next == quote.close[0] && text.substr(end).starts_with(quote.close)) {
      end += quote.close.size();
      return take(Kind::kString, quote.absorbs_quotes ? skip(quote.close, end) : end);
    } else if (next == '\n' && !quote.spans_lines) {
      break;
    } else {
      ++end;
    }
  }
  if (quote.spans_lines || !may_guess()) {
    return take(Kind::kString, end);
  }
  give_up(start, end);
  return false;
}

bool Lexer::take_interpolation(char close, bool has_format) {
  constexpr std::size_t kMaxInterpolations = 100;
  if (interpolations_ == kMaxInterpolations) {
    return false;
  }
  ++interpolations_;
  take_code(close, has_format);
  --interpolations_;
  return true;
}

void Lexer::take_newline() {
  const std::string_view line = text.substr(0, at++);
  if (!line.ends_with('\\') && !line.ends_with("\\\r")) {
    sink_ = &out.tokens;
    at_line_start_ = true;
  }
  if (language.line_hook != nullptr) {
    language.line_hook(*this);
  }
}

void Lexer::take_number() {
  std::size_t end = word_end(at);
  while ((byte(end) == '.' || (byte(end) == '\'' && language.has_digit_separators)) &&
         is_word_byte(end + 1)) {
    end = word_end(end + 1);
  }
  take(Kind::kNumber, end);
}

bool Lexer::take_special() {
  if (language.triggers.find(text[at]) != std::string_view::npos && language.hook(*this)) {
    return true;
  }
  if (!language.line_comment.empty() && sees(language.line_comment)) {
    return take_line_comment(language.splices_lines);
  }
  for (const BlockComment& comment : language.block_comments) {
    if (sees(comment.open)) {
      take_block_comment(comment);
      return true;
    }
  }
  const auto quote = std::ranges::find_if(language.quotes,
                                          [this](const Quote& known) { return sees(known.open); });
  return quote != language.quotes.end() && take_quote(*quote);
}

void Lexer::take_code(char close, bool has_format) {
  std::size_t depth = 0;
  while (at < text.size()) {
    const char next = text[at];
    const Byte kind = language.bytes[static_cast<unsigned char>(next)];
    if (kind == Byte::kBlank) {
      ++at;
    } else if (kind == Byte::kLetter) {
      take(Kind::kWord, word_end(at + 1));
    } else if (kind == Byte::kNewline) {
      take_newline();
    } else if (kind == Byte::kDigit) {
      take_number();
    } else if (kind == Byte::kSpecial && take_special()) {
      continue;
    } else if (close == '\0') {
      take(Kind::kMark, at + 1);
    } else if (depth == 0 && (next == close || (has_format && next == ':'))) {
      return;
    } else {
      // A ':' inside any bracket does not start a format.
      const bool opens = next == opening_of(close) || (has_format && (next == '(' || next == '['));
      const bool closes = next == close || (has_format && (next == ')' || next == ']'));
      depth += opens ? 1 : 0;
      depth -= closes && depth > 0 ? 1 : 0;
      take(Kind::kMark, at + 1);
    }
  }
}

}  // namespace flr::comments
