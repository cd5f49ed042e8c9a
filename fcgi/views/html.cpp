#include "fcgi/views/html.h"

#include "lib/base/text.h"

namespace flr::web {

std::string Html::escaped(std::string_view text) {
  std::string safe;
  for (const char byte : printable_lines(text)) {
    switch (byte) {
      case '<':
        safe += "&lt;";
        break;
      case '>':
        safe += "&gt;";
        break;
      case '&':
        safe += "&amp;";
        break;
      case '"':
        safe += "&quot;";
        break;
      default:
        safe += byte;
    }
  }
  return safe;
}

}  // namespace flr::web
