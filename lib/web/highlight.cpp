#include "lib/web/highlight.h"

#include <algorithm>
#include <utility>

#include "lib/base/text.h"
#include "lib/comments/source.h"
#include "lib/content/text_diff.h"
#include "lib/web/keywords.h"

namespace flr::web {
namespace {

using comments::Kind;
using comments::Source;

enum class Colour { kPlain, kComment, kDefinedName, kKeyword, kNumber, kString };

// The classes are in styles/code.css. They are one letter long because a page has thousands.
const char* css_class(Colour colour) {
  switch (colour) {
    case Colour::kComment:
      return "c";
    case Colour::kDefinedName:
      return "f";
    case Colour::kKeyword:
      return "k";
    case Colour::kNumber:
      return "n";
    case Colour::kString:
      return "s";
    case Colour::kPlain:
      break;
  }
  return "";
}

// A range of bytes in the text, and its colour.
struct Span {
  std::size_t begin;
  std::size_t end;
  Colour colour;
};

// In HTML and XML, the scanner reports tags and the text between them as strings too.
Colour colour_of_markup(std::string_view spelling) {
  if (spelling.starts_with('<')) {
    return Colour::kDefinedName;
  }
  const bool is_quoted = spelling.starts_with('"') || spelling.starts_with('\'');
  return is_quoted ? Colour::kString : Colour::kPlain;
}

Colour colour_of(const Source& source, const comments::Token& token) {
  const std::string_view spelling = std::string_view(source.text).substr(token.begin, token.length);
  const bool is_markup = source.language.name == "html" || source.language.name == "xml";
  switch (token.kind) {
    case Kind::kNumber:
      return Colour::kNumber;
    case Kind::kString:
      return is_markup ? colour_of_markup(spelling) : Colour::kString;
    case Kind::kWord:
      return keywords_of(source.language.name).contains(source.key(spelling)) ? Colour::kKeyword
                                                                              : Colour::kPlain;
    default:
      return Colour::kPlain;
  }
}

// Returns the coloured spans, sorted by their start. If two start at the same byte, the first wins.
std::vector<Span> spans_of(const Source& source) {
  std::vector<Span> spans;
  spans.reserve(source.lexed.comments.size() + source.lexed.tokens.size());
  for (const comments::CommentSpan& comment : source.lexed.comments) {
    spans.push_back({comment.begin, comment.end, Colour::kComment});
  }
  for (const comments::Definition& definition : source.definitions) {
    const comments::Token& name = source.lexed.tokens[definition.name_token];
    spans.push_back({name.begin, name.end(), Colour::kDefinedName});
  }
  // The "#" of a preprocessor directive and the word after it count as keywords.
  bool follows_hash = false;
  for (const auto* tokens : {&source.lexed.tokens, &source.lexed.directives}) {
    for (const comments::Token& token : *tokens) {
      const bool is_hash = tokens == &source.lexed.directives && token.starts_line;
      const Colour colour = is_hash || follows_hash ? Colour::kKeyword : colour_of(source, token);
      if (colour != Colour::kPlain) {
        spans.push_back({token.begin, token.end(), colour});
      }
      follows_hash = is_hash;
    }
  }
  std::ranges::stable_sort(spans, {}, &Span::begin);
  return spans;
}

// Splits coloured text into lines. Each is built in `current`, whose memory is reused, and is then
// copied to `done`.
struct LineBuilder {
  std::vector<Html> done;
  Html current;

  void add(std::string_view text, Colour colour) {
    while (!text.empty()) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      std::string_view line = text.substr(0, end);
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      if (colour == Colour::kPlain || line.empty()) {
        current.add_text(line);
      } else {
        current.add("<span class={}>{}</span>", css_class(colour), line);
      }
      if (end < text.size()) {
        done.push_back(current);
        current.clear();
      }
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  }
};

}  // namespace

std::vector<Html> highlighted_lines(std::string_view path, std::string_view text) {
  const auto source = Source::scan(path, text);
  text = source ? std::string_view(source->text) : text;
  LineBuilder lines;
  std::size_t done = 0;
  for (const Span& span : source ? spans_of(*source) : std::vector<Span>()) {
    if (span.begin >= done) {
      lines.add(text.substr(done, span.begin - done), Colour::kPlain);
      lines.add(text.substr(span.begin, span.end - span.begin), span.colour);
      done = span.end;
    }
  }
  lines.add(text.substr(done), Colour::kPlain);
  if (!text.empty() && !text.ends_with('\n')) {
    lines.done.push_back(lines.current);
  }
  return std::move(lines.done);
}

}  // namespace flr::web
