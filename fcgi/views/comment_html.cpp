#include "fcgi/views/comment_html.h"

#include "lib/base/text.h"

namespace flr::web {
namespace {

Html prose_html(std::string_view text) {
  Html html;
  for (const std::string_view line : split(text, '\n')) {
    if (!html.markup().empty()) {
      html.add("\n");
    }
    for (const comments::ProsePiece& piece : comments::pieces_of(line)) {
      piece.is_code ? html.add("<code>{}</code>", piece.text) : html.add_text(piece.text);
    }
  }
  return html;
}

}  // namespace

Html doc_blocks_html(const std::vector<comments::DocBlock>& blocks) {
  using enum comments::DocBlock::Kind;
  Html html;
  Html items;
  for (auto block = blocks.begin(); block != blocks.end(); ++block) {
    if (block->kind == kVerbatim) {
      html.add("<pre>{}</pre>", block->text);
    } else if (block->kind == kProse) {
      html.add("<p>{}</p>", prose_html(block->text));
    } else {
      items.add("<li>{}</li>", prose_html(block->text));
      if (block + 1 == blocks.end() || block[1].kind != kItem) {
        html.add("<ul>{}</ul>", items);
        items.clear();
      }
    }
  }
  return html;
}

Html match_html(const api::CommentMatch& match) {
  const std::string_view text = match.text;
  Html html;
  std::size_t done = 0;
  for (const api::TextMark& mark : match.marks) {
    html.add("{}<mark>{}</mark>", text.substr(done, mark.begin - done),
             text.substr(mark.begin, mark.end - mark.begin));
    done = mark.end;
  }
  return html.add_text(text.substr(done));
}

}  // namespace flr::web
