#include "fcgi/views/html.h"

#include <algorithm>

#include "lib/base/text.h"

namespace flr::web {

Html& Html::add_text(std::string_view text) {
  const auto is_plain = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\t'; };
  std::string shown;
  if (!std::ranges::all_of(text, is_plain)) {
    text = shown = printable_lines(text);
  }
  const auto is_markup = [](char byte) {
    return byte == '<' || byte == '>' || byte == '&' || byte == '"';
  };
  while (true) {
    const std::size_t run = std::ranges::find_if(text, is_markup) - text.begin();
    markup_ += text.substr(0, run);
    if (run == text.size()) {
      return *this;
    }
    switch (text[run]) {
      case '<':
        markup_ += "&lt;";
        break;
      case '>':
        markup_ += "&gt;";
        break;
      case '&':
        markup_ += "&amp;";
        break;
      default:
        markup_ += "&quot;";
    }
    text.remove_prefix(run + 1);
  }
}

}  // namespace flr::web
