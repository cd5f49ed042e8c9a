#include "lib/web/long_text.h"

#include "lib/base/text.h"

namespace flr::web {

Html shown_line(std::string_view line, const Html* coloured) {
  if (line.size() <= kMaxShownLineBytes) {
    return coloured != nullptr ? *coloured : Html().add_text(line);
  }
  // Move the cut back until it does not split a UTF-8 character.
  std::size_t end = kMaxShownLineBytes;
  while (end > 0 && (static_cast<unsigned char>(line[end]) & 0xc0) == 0x80) {
    --end;
  }
  return Html().add(R"({} <span class="badge">{} of this line not shown</span>)",
                    line.substr(0, end), human_bytes(line.size() - end));
}

}  // namespace flr::web
