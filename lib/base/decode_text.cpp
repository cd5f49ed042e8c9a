// These are kept apart from text.cpp, so that only the programs that show files need the library
// that detects encodings.

#include <iconv.h>
#include <uchardet/uchardet.h>

#include <memory>

#include "lib/base/text.h"

namespace flr {

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& charset) {
  iconv_t converter = iconv_open("UTF-8", charset.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    return std::nullopt;
  }

  // No encoding grows more than fourfold.
  std::string text(bytes.size() * 4, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

std::optional<std::string> decode_text(std::string_view bytes) {
  std::optional<std::string> text(bytes);
  if (!is_ascii(bytes) && escape_invalid(bytes) != bytes) {
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                         &uchardet_delete);
    uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
    uchardet_data_end(detector.get());
    text = to_utf8(bytes, uchardet_get_charset(detector.get()));
  }
  return text && text->find('\0') == std::string::npos ? std::move(text) : std::nullopt;
}

}  // namespace flr
