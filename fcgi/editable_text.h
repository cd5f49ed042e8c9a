// A small text file as a page's text field holds it. A browser changes line endings and some
// characters, so only a file that comes back byte for byte may be edited there.
#pragma once

#include <optional>
#include <string>

#include "lib/content/entry.h"
#include "lib/remote/session.h"

namespace flr::web {

inline constexpr std::uint64_t kMaxEditedBytes = 256 << 10;

struct EditableText {
  // Returns nullopt unless the file is small, is UTF-8 without control characters, and has one kind
  // of line ending.
  static std::optional<EditableText> from(std::string_view bytes);

  // The bytes of the file, had it this text. Throws kTooLarge.
  [[nodiscard]] std::string saved(std::string_view edited) const;

  std::string text;  // Its lines end in LF.
  bool has_byte_order_mark = false;
  bool has_crlf = false;
};

// Reads the file. Throws kInvalid if it cannot be edited on a page.
EditableText editable_text_of(const remote::Session& session, const Entry& file);

}  // namespace flr::web
