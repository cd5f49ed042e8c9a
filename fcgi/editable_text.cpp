#include "fcgi/editable_text.h"

#include "lib/base/text.h"
#include "lib/remote/fetching.h"

namespace flr::web {
namespace {

std::string with_marks_and_endings(const EditableText& form, std::string_view text) {
  std::string bytes = form.has_byte_order_mark ? "\xef\xbb\xbf" : "";
  for (const char byte : text) {
    if (byte == '\n' && form.has_crlf) {
      bytes += '\r';
    }
    bytes += byte;
  }
  return bytes;
}

}  // namespace

std::optional<EditableText> EditableText::from(std::string_view bytes) {
  if (bytes.size() > kMaxEditedBytes) {
    return std::nullopt;
  }
  EditableText editable{std::string(without_byte_order_mark(bytes))};
  editable.has_byte_order_mark = editable.text.size() < bytes.size();
  editable.has_crlf = std::erase(editable.text, '\r') > 0;
  const bool survives = printable_lines(editable.text) == editable.text &&
                        with_marks_and_endings(editable, editable.text) == bytes;
  return survives ? std::optional(std::move(editable)) : std::nullopt;
}

std::string EditableText::saved(std::string_view edited) const {
  std::string bytes = with_marks_and_endings(*this, edited);
  if (bytes.size() > kMaxEditedBytes) {
    throw Error(Code::kTooLarge, "a page edits files of at most " + human_bytes(kMaxEditedBytes),
                "", "save the text in a file, and upload that");
  }
  return bytes;
}

EditableText editable_text_of(const remote::Session& session, const Entry& file) {
  if (file.is_regular() && file.size <= kMaxEditedBytes) {
    if (auto editable = EditableText::from(remote::read_file(session, file))) {
      return std::move(*editable);
    }
  }
  throw Error(Code::kInvalid, "this file cannot be edited on a page",
              "that needs UTF-8 text of at most " + human_bytes(kMaxEditedBytes) +
                  ", with one kind of line ending and no control characters",
              "download it, edit it, and upload it");
}

}  // namespace flr::web
