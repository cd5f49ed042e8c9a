#include "lib/web/html.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "lib/base/text.h"

namespace flr::web {
namespace {

const char* entity_for(char byte) {
  switch (byte) {
    case '<':
      return "&lt;";
    case '>':
      return "&gt;";
    case '&':
      return "&amp;";
    case '"':
      return "&quot;";
    default:
      return nullptr;
  }
}

}  // namespace

Html& Html::add_text(std::string_view text) {
  const auto is_plain = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\t'; };
  std::string shown;
  if (!std::ranges::all_of(text, is_plain)) {
    text = shown = printable_lines(text);
  }
  while (true) {
    const std::size_t run =
        std::ranges::find_if(text, [](char byte) { return entity_for(byte) != nullptr; }) -
        text.begin();
    markup_ += text.substr(0, run);
    if (run == text.size()) {
      return *this;
    }
    markup_ += entity_for(text[run]);
    text.remove_prefix(run + 1);
  }
}

Html& Html::add_formatted(std::string_view markup, std::span<const Argument> arguments) {
  for (std::size_t next = 0, brace = 0; (brace = markup.find('{')) != std::string_view::npos;) {
    const bool has_position = markup.at(brace + 1) != '}';
    const std::size_t position = has_position ? markup[brace + 1] - '0' : next++;
    if (position >= arguments.size()) {
      throw std::logic_error("markup has a placeholder without a value");
    }
    markup_ += markup.substr(0, brace);
    markup.remove_prefix(brace + (has_position ? 3 : 2));

    const auto& value = arguments[position].value;
    if (const auto* html = std::get_if<const Html*>(&value)) {
      markup_ += (*html)->markup_;
    } else if (const auto* text = std::get_if<std::string_view>(&value)) {
      add_text(*text);
    } else {
      const fmt::format_int digits(std::get<std::int64_t>(value));
      markup_.append(digits.data(), digits.size());
    }
  }
  markup_ += markup;
  return *this;
}

}  // namespace flr::web
