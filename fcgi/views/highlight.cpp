#include "fcgi/views/highlight.h"

#include <algorithm>
#include <unordered_set>

#include <utility>
#include "lib/base/text.h"
#include "lib/comments/source.h"
#include "lib/content/text_diff.h"

namespace flr::web {
namespace {

using comments::Kind;
using comments::Source;

struct Span {
  std::size_t begin;
  std::size_t end;
  const char* style;
};

// One list for all languages: a word that is a keyword in one is seldom a name in another.
bool is_keyword(std::string_view word) {
  static const std::vector<std::string_view> list = split(
      "abstract alter and architecture as assign async auto await begin bool boolean break case "
      "catch char class const "
      "constexpr continue create def default defer delete do done double elif else elseif elsif "
      "end endif endmodule entity "
      "enum esac except explicit export extends extern false False fi final finally float fn for "
      "foreach from fun func function "
      "goto if impl implements import in inline insert instanceof int interface is lambda let "
      "local long loop match mod module mut "
      "namespace new nil noexcept None not null nullptr operator or override package pass private "
      "procedure process protected pub "
      "public raise reg return select self short signal signed sizeof static struct super switch "
      "template then this throw "
      "throws trait true True try typedef typename typeof union unless unsigned use using val var "
      "virtual void volatile "
      "when where while wire with yield",
      ' ');
  static const std::unordered_set<std::string_view> words(list.begin(), list.end());
  return words.contains(word);
}

const char* style_of(const Source& source, const comments::Token& token) {
  const std::string_view spelling = std::string_view(source.text).substr(token.begin, token.length);
  const bool is_markup = source.language.name == "html" || source.language.name == "xml";
  switch (token.kind) {
    case Kind::kNumber:
      return "n";
    case Kind::kString:
      return spelling.starts_with('<') && is_markup
                 ? "f"
                 : (is_markup && spelling.find_first_of("\"'") != 0 ? nullptr : "s");
    case Kind::kWord:
      return source.language.style != comments::Style::kNone && is_keyword(source.key(spelling))
                 ? "k"
                 : nullptr;
    default:
      return nullptr;
  }
}

// In order. Where two start together, the first is the one to use.
std::vector<Span> spans_of(const Source& source) {
  std::vector<Span> spans;
  spans.reserve(source.lexed.comments.size() + source.lexed.tokens.size());
  for (const comments::CommentSpan& comment : source.lexed.comments) {
    spans.push_back({comment.begin, comment.end, "c"});
  }
  for (const comments::Definition& definition : source.definitions) {
    const comments::Token& name = source.lexed.tokens[definition.name_token];
    spans.push_back({name.begin, name.end(), "f"});
  }
  bool follows_hash = false;
  for (const auto* tokens : {&source.lexed.tokens, &source.lexed.directives}) {
    for (const comments::Token& token : *tokens) {
      const bool is_hash = tokens == &source.lexed.directives && token.starts_line;
      if (const char* style = is_hash || follows_hash ? "k" : style_of(source, token)) {
        spans.push_back({token.begin, token.end(), style});
      }
      follows_hash = is_hash;
    }
  }
  std::ranges::stable_sort(spans, {}, &Span::begin);
  return spans;
}

// Each line is built in one buffer, and then copied at its final size.
struct Lines {
  std::vector<Html> done;
  Html current;

  void add(std::string_view text, const char* style) {
    while (!text.empty()) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      std::string_view line = text.substr(0, end);
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      if (style == nullptr || line.empty()) {
        current.add_text(line);
      } else {
        current.add("<span class={}>{}</span>", style, line);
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
  Lines lines;
  std::size_t done = 0;
  for (const Span& span : source ? spans_of(*source) : std::vector<Span>()) {
    if (span.begin >= done) {
      lines.add(text.substr(done, span.begin - done), nullptr);
      lines.add(text.substr(span.begin, span.end - span.begin), span.style);
      done = span.end;
    }
  }
  lines.add(text.substr(done), nullptr);
  if (!text.empty() && !text.ends_with('\n')) {
    lines.done.push_back(lines.current);
  }
  return std::move(lines.done);
}

}  // namespace flr::web
