#include "lib/content/quoted_name.h"

#include <fmt/core.h>

namespace flr {

std::string c_quoted_if_needed(std::string_view name, NonAscii non_ascii) {
  std::string escaped;
  for (const unsigned char byte : name) {
    if (byte == '"' || byte == '\\') {
      escaped += {'\\', static_cast<char>(byte)};
    } else if (non_ascii == NonAscii::kEscape && (byte < ' ' || byte > '~')) {
      escaped += fmt::format("\\{:03o}", byte);
    } else {
      escaped += static_cast<char>(byte);
    }
  }
  const bool is_plain = escaped == name && name.find(' ') == std::string_view::npos;
  return is_plain ? escaped : '"' + escaped + '"';
}

}  // namespace flr
