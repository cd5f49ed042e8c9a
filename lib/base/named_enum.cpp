#include "lib/base/named_enum.h"

#include <fmt/format.h>
#include <algorithm>

#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr {

EnumNames::EnumNames(std::string_view enumerators) {
  for (const std::string_view enumerator : split(enumerators, ',')) {
    // Drop the leading 'k', and put a hyphen between the words.
    std::string name;
    for (const char letter : trim(enumerator).substr(1)) {
      if (letter >= 'A' && letter <= 'Z' && !name.empty()) {
        name += '-';
      }
      name += letter;
    }
    names_.push_back(ascii_lower(name));
  }
}

std::optional<std::size_t> EnumNames::position_of(std::string_view name) const {
  const auto found = std::ranges::find(names_, ascii_lower(name));
  if (found == names_.end()) {
    return std::nullopt;
  }
  return found - names_.begin();
}

void EnumNames::refuse(std::string_view name) const {
  throw Error(Code::kUsage, quote(name) + " is not among the choices",
              fmt::format("they are {}", fmt::join(names_, ", ")));
}

}  // namespace flr
