#include "lib/web/decoded_version.h"

#include "lib/base/text.h"
#include "lib/content/media.h"

namespace flr::web {

bool may_have_lines(const Change& change) {
  const auto is_link = [](const std::optional<Entry>& side) { return side && !side->is_regular(); };
  return media_of(change.path).may_be_text || is_link(change.before) || is_link(change.after);
}

DecodedVersion decoded_version(const std::string& bytes) {
  const std::string text = decode_text(bytes).value_or(bytes);
  const std::string_view without_mark = without_byte_order_mark(text);
  return {std::string(without_mark), text != bytes, without_mark.size() != text.size()};
}

void remark_on_encoding(const DecodedVersion& before, const DecodedVersion& after,
                        ChangeView& view) {
  if (before.was_converted != after.was_converted) {
    view.add_remark(after.was_converted ? "Its encoding is no longer UTF-8."
                                        : "Its encoding is now UTF-8.");
  } else if (before.has_byte_order_mark != after.has_byte_order_mark) {
    view.add_remark(after.has_byte_order_mark ? "It now starts with a byte order mark."
                                              : "It no longer starts with a byte order mark.");
  } else if (before.was_converted && before.text == after.text) {
    view.add_remark("Only its encoding has changed.");
  }
}

}  // namespace flr::web
