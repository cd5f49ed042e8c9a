#include "lib/comments/source.h"

#include <algorithm>
#include <cctype>

#include "lib/base/text.h"

namespace flr::comments {
namespace {

// Whether only blanks stand between the start of its line and `offset`.
bool starts_its_line(std::string_view text, std::size_t offset) {
  const std::size_t before = text.substr(0, offset).find_last_not_of(" \t");
  return before == std::string_view::npos || text[before] == '\n';
}

bool ends_its_line(std::string_view text, std::size_t offset) {
  const std::size_t after = text.find_first_not_of(" \t\r", offset);
  return after == std::string_view::npos || text[after] == '\n';
}

}  // namespace

bool is_name_byte(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
         (byte >= '0' && byte <= '9') || byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
}

std::string_view undecorated(std::string_view line) {
  return trim(line.substr(std::min(line.find_first_not_of(" \t*/!<#-"), line.size())));
}

std::shared_ptr<const Source> Source::scan(std::string_view path, std::string_view bytes) {
  const Language* language = language_of(path, bytes);
  auto text =
      language != nullptr && bytes.size() <= kMaxSourceBytes ? decode_text(bytes) : std::nullopt;
  if (!text) {
    return nullptr;
  }
  text->erase(0, text->size() - without_byte_order_mark(*text).size());
  // Old Macintosh files end their lines with a CR alone.
  if (text->find('\n') == std::string::npos) {
    std::ranges::replace(*text, '\r', '\n');
  }
  return std::make_shared<const Source>(std::move(*text), *language);
}

Source::Source(std::string utf8, const Language& its_language)
    : text(std::move(utf8)),
      language(its_language),
      lexed(lex(text, language)),
      definitions(outline(text, language, lexed)),
      lower_text_(language.ignores_case ? ascii_lower(text) : "") {
  group_comments();
  attach_comments();
}

void Source::group_comments() {
  const std::string_view all = text;
  std::size_t line = 1;
  std::size_t counted = 0;
  const auto advance_to = [&](std::size_t offset) {
    line += std::ranges::count(all.substr(counted, offset - counted), '\n');
    counted = offset;
  };
  std::size_t next_token = 0;
  std::size_t line_after_run = 0;
  for (const CommentSpan& span : lexed.comments) {
    advance_to(span.begin);
    while (next_token < lexed.tokens.size() && lexed.tokens[next_token].begin < span.end) {
      ++next_token;
    }
    const bool follows_code = !starts_its_line(all, span.begin);
    const bool is_docstring = next_token > 0 && lexed.tokens[next_token - 1].end() == span.end;
    const bool is_whole_line = !follows_code && !is_docstring && ends_its_line(all, span.end);
    if (!is_whole_line || line != line_after_run) {
      comments.push_back({.line = line,
                          .begin = span.begin,
                          .next_token = next_token,
                          .follows_code = follows_code});
    }
    comments.back().end = span.end;

    std::string_view rest = all.substr(span.text_begin, span.text_end - span.text_begin);
    for (std::size_t number = line, length = 0; length != std::string_view::npos; ++number) {
      length = rest.find('\n');
      comments.back().lines.push_back({number, rest.substr(0, length)});
      rest.remove_prefix(length == std::string_view::npos ? 0 : length + 1);
    }
    advance_to(span.end);
    line_after_run = is_whole_line ? line + 1 : 0;
  }
}

// Whether the comment stands directly above the definition: no blank line or other statement lies
// between them.
bool Source::leads_up_to(const Comment& comment, const Definition& definition) const {
  constexpr std::size_t kMaxLeadTokens = 100;
  const std::size_t first = comment.next_token;
  if (comment.follows_code || definition.name_token > first + kMaxLeadTokens) {
    return false;
  }
  const std::string_view gap =
      std::string_view(text).substr(comment.end, lexed.tokens[first].begin - comment.end);
  const std::size_t line_end = gap.find('\n');
  if (line_end != std::string_view::npos &&
      gap.find('\n', line_end + 1) != std::string_view::npos) {
    return false;
  }

  // Where lines end statements, only decorators may stand on lines of their own.
  char line_start = '@';
  int depth = 0;
  for (std::size_t i = first; i <= definition.name_token; ++i) {
    const Token& token = lexed.tokens[i];
    const char byte = token.kind == Kind::kMark ? text[token.begin] : '\0';
    if (depth == 0 &&
        (is_one_of(byte, ";{}") ||
         (token.starts_line && language.style != Style::kTyped && !is_one_of(line_start, "@#")))) {
      return false;
    }
    line_start = token.starts_line && depth == 0 ? byte : line_start;
    depth += int{is_one_of(byte, "([")} - int{is_one_of(byte, ")]")};
  }
  return true;
}

void Source::attach_comments() {
  // `around` holds the definitions that enclose the current position, innermost last. Each is
  // paired with the innermost function at or around it.
  std::vector<std::pair<const Definition*, const Definition*>> around;
  const auto leave_before = [&](std::size_t offset) {
    while (!around.empty() &&
           (around.back().first->has_body
                ? around.back().first->body_end
                : lexed.tokens[around.back().first->header_end - 1].end()) <= offset) {
      around.pop_back();
    }
  };
  auto next = definitions.begin();
  for (Comment& comment : comments) {
    for (; next != definitions.end() && next->name_token < comment.next_token; ++next) {
      leave_before(lexed.tokens[next->name_token].begin);
      const Definition* outer = around.empty() ? nullptr : around.back().second;
      around.emplace_back(&*next, next->is_type ? outer : &*next);
    }
    leave_before(comment.begin);
    comment.function = around.empty() ? nullptr : around.back().second;

    const bool is_docstring =
        comment.next_token > 0 && lexed.tokens[comment.next_token - 1].end() == comment.end;
    if (is_docstring) {
      comment.documents = around.empty() ? nullptr : around.back().first;
    } else if (next != definitions.end() && leads_up_to(comment, *next)) {
      comment.documents = &*next;
      comment.function = next->is_type ? comment.function : &*next;
    }
  }
}

const TokenList& Source::code() const {
  return code_ ? *code_ : code_.emplace(text, lexed.tokens);
}

const TokenList& Source::directives() const {
  return directives_ ? *directives_ : directives_.emplace(text, lexed.directives);
}

std::size_t Source::line_of(std::size_t offset) const {
  if (line_ends_.empty()) {
    for (std::size_t end = text.find('\n'); end != std::string::npos;
         end = text.find('\n', end + 1)) {
      line_ends_.push_back(end);
    }
    line_ends_.push_back(text.size());
  }
  return std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1;
}

std::string Source::key(std::string_view name) const {
  return language.ignores_case ? ascii_lower(name) : std::string(name);
}

std::string_view Source::key_in_text(std::string_view part) const {
  return language.ignores_case && !part.empty()
             ? std::string_view(lower_text_).substr(part.data() - text.data(), part.size())
             : part;
}

void Source::add_words(const Token& token, Words& words) const {
  const std::string_view spelling = std::string_view(language.ignores_case ? lower_text_ : text)
                                        .substr(token.begin, token.length);
  if (token.kind == Kind::kWord) {
    words[spelling] = Place::kCode;
  } else if (token.kind == Kind::kString) {
    const bool is_message = spelling.find_first_of(" (") != std::string_view::npos &&
                            spelling.find('\n') == std::string_view::npos;
    for_each_word(spelling, [&](std::string_view word) {
      if (std::isdigit(static_cast<unsigned char>(word[0])) == 0) {
        Place& place = words[word];
        place = std::max(place, is_message ? Place::kMessage : Place::kString);
      }
    });
  }
}

Source::Words Source::words_in(TokenRange range) const {
  Words words;
  for (std::size_t i = range.begin; i < std::min(range.end, lexed.tokens.size()); ++i) {
    add_words(lexed.tokens[i], words);
  }
  return words;
}

bool Source::uses(std::string_view name) const {
  const auto found = words().find(key(name));
  return found != words().end() && found->second != Place::kMessage;
}

const Source::Words& Source::words() const {
  if (!words_) {
    words_ = words_in({0, lexed.tokens.size()});
    for (const Token& token : lexed.directives) {
      add_words(token, *words_);
    }
  }
  return *words_;
}

}  // namespace flr::comments
