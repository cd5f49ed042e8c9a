#include "flr-server/setting_values.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {

std::uint64_t number_in(std::string_view value, std::uint64_t least, std::uint64_t most) {
  const auto number = parse_number(value);
  if (!number || *number < least || *number > most) {
    throw Error(Code::kInvalid,
                fmt::format("{} is not a number from {} to {}", quote(value), least, most));
  }
  return *number;
}

bool yes_or_no(std::string_view value) {
  const std::string word = ascii_lower(value);
  if (word != "yes" && word != "no" && word != "true" && word != "false") {
    throw Error(Code::kInvalid, quote(value) + " is neither yes nor no");
  }
  return word == "yes" || word == "true";
}

std::chrono::seconds duration_in(std::string_view value) {
  constexpr std::uint64_t kMaxSeconds = 3650ULL * 24 * 60 * 60;
  const std::uint64_t seconds = parse_duration(ascii_lower(value)).value_or(0);
  if (seconds == 0 || seconds > kMaxSeconds) {
    throw Error(
        Code::kInvalid,
        quote(value) + " is not a length of time such as 90s, 45m, 12h or 30d, of up to ten years");
  }
  return std::chrono::seconds(seconds);
}

void find_setting_file(std::filesystem::path& file, const std::filesystem::path& folder,
                       std::string_view section, const std::string& failure) {
  if (file.empty()) {
    return;
  }
  file = folder / file;
  if (!std::filesystem::is_regular_file(file)) {
    throw Error(Code::kInvalid, failure, "there is no file " + quote(file.string()),
                fmt::format("correct its name under [{}]", section));
  }
}

}  // namespace flr::server
