#include "flr-server/service/limits.h"

#include <fmt/core.h>

#include "lib/base/text.h"

namespace flr::server {

void check_page_size(std::size_t count, std::string_view what) {
  if (count > api::kPageItems) {
    throw Error(Code::kTooLarge, fmt::format("one call takes at most {} {}", api::kPageItems, what),
                "", "split it into several");
  }
}

void check_label(const std::string& name, const std::string& failure) {
  // A number would hide a revision's, ':' writes a range, and '-' starts an option.
  constexpr std::size_t kMaxLabelBytes = 200;
  if (name.size() > kMaxLabelBytes || name.find_first_not_of("0123456789") == std::string::npos ||
      name[0] == '-' || name.find_first_of(": ") != std::string::npos || printable(name) != name) {
    throw Error(Code::kInvalid, failure,
                "a name is up to 200 bytes of printable UTF-8 without ':' or spaces, is not a "
                "number, and does not start with '-'",
                "choose another name");
  }
}

}  // namespace flr::server
