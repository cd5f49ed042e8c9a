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
  // Detection is slow. So it never runs on a binary, and otherwise reads only a part of the text.
  constexpr std::size_t kSampleBytes = 128 << 10;
  const bool is_wide = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
                       bytes.starts_with(std::string_view("\0\0\xfe\xff", 4));
  if (!is_wide && bytes.find('\0') != std::string_view::npos) {
    return std::nullopt;
  }
  std::optional<std::string> text(bytes);
  if (!is_ascii(bytes) && escape_invalid(bytes) != bytes) {
    const auto is_high = [](unsigned char byte) { return byte >= 0x80; };
    const std::size_t first_high = std::ranges::find_if(bytes, is_high) - bytes.begin();
    const std::string_view sample =
        bytes.substr(first_high - std::min(first_high, kSampleBytes / 2), kSampleBytes);
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(),
                                                                         &uchardet_delete);
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    text = to_utf8(bytes, uchardet_get_charset(detector.get()));
  }
  return text && text->find('\0') == std::string::npos ? std::move(text) : std::nullopt;
}

}  // namespace flr
