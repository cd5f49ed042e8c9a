#include "lib/content/shared_ends.h"

#include <algorithm>

#include "lib/content/text_diff.h"

namespace flr {
namespace {

std::string_view up_to_last_line_end(std::string_view text) {
  const std::size_t end = text.rfind('\n');
  return text.substr(0, end == std::string_view::npos ? 0 : end + 1);
}

}  // namespace

SharedEnds shared_ends(std::initializer_list<std::string_view> texts, std::size_t spare_lines) {
  std::string_view head = *texts.begin();
  for (const std::string_view text : texts) {
    head = head.substr(0, std::ranges::mismatch(head, text).in1 - head.begin());
  }
  head = up_to_last_line_end(head);

  std::string_view tail = texts.begin()->substr(head.size());
  for (const std::string_view text : texts) {
    const std::string_view rest = text.substr(head.size());
    const auto difference = std::mismatch(tail.rbegin(), tail.rend(), rest.rbegin(), rest.rend());
    tail.remove_prefix(tail.rend() - difference.first);
  }
  const bool starts_a_line = std::ranges::all_of(texts, [&](std::string_view text) {
    return text.size() == tail.size() || text[text.size() - tail.size() - 1] == '\n';
  });
  if (!starts_a_line) {
    take_line(tail);
  }

  for (std::size_t i = 0; i < spare_lines; ++i) {
    head = head.empty() ? head : up_to_last_line_end(head.substr(0, head.size() - 1));
    take_line(tail);
  }
  return {head, tail};
}

}  // namespace flr
