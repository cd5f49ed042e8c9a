#include "flr-server/config.h"

#include <fmt/core.h>
#include <ini.h>

#include <map>

#include "lib/base/file.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

std::uint64_t number_in(std::string_view value, std::uint64_t least, std::uint64_t most) {
  const auto number = parse_number(value);
  if (!number || *number < least || *number > most) {
    throw Error(Code::kInvalid,
                fmt::format("{} is not a number from {} to {}", quote(value), least, most));
  }
  return *number;
}

void apply_setting(Config& config, std::string_view section, std::string_view key,
                   std::string_view value) {
  constexpr std::uint64_t kDayMilliseconds = 86'400'000;
  const std::string name = ascii_lower(fmt::format("{}.{}", trim(section), key));
  if (name == "nymphrpc.port") {
    config.listen.port = number_in(value, 0, UINT16_MAX);
  } else if (name == "nymphrpc.timeout") {
    config.timeout = std::chrono::milliseconds(number_in(value, 100, kDayMilliseconds));
  } else {
    throw Error(Code::kInvalid,
                fmt::format("[{}] has no setting {}", printable(section), quote(key)));
  }
}

struct Reading {
  Config config;
  std::map<std::string, std::string> seen;
  std::string first_problem;
};

int on_setting(void* state, const char* section, const char* key, const char* value) {
  auto& reading = *static_cast<Reading*>(state);
  try {
    apply_setting(reading.config, section, key, value);
    const auto [earlier, is_new] =
        reading.seen.emplace(ascii_lower(fmt::format("{}.{}", section, key)), value);
    if (!is_new && earlier->second != value) {
      throw Error(Code::kInvalid, quote(key) + " is set twice, to different values");
    }
    return 1;
  } catch (const Error& error) {
    if (reading.first_problem.empty()) {
      reading.first_problem = error.what();
    }
    return 0;
  }
}

}  // namespace

Config Config::read(const std::filesystem::path& path) {
  const std::string failure = "cannot use the settings in " + quote(path.string());
  const std::optional<std::string> text = decode_text(read_small_file(path).value_or(""));
  if (!text) {
    throw Error(Code::kInvalid, failure, "the file is not text", "save it as UTF-8");
  }

  // By default inih reads an indented line as a continuation, and cuts lines at 200 bytes.
  ini_allow_multiline = false;
  ini_max_line = 8192;
  ini_stop_on_first_error = true;
  static std::string comment_marks = ";#";
  ini_inline_comment_prefixes = comment_marks.data();

  Reading reading;
  if (const int line = ini_parse_string(text->c_str(), on_setting, &reading)) {
    const std::string& problem = reading.first_problem;
    throw Error(Code::kInvalid, failure,
                fmt::format("line {}: {}", line,
                            problem.empty() ? "expected [section] or key = value" : problem),
                "correct that line; docs/server.md lists the settings");
  }
  return reading.config;
}

}  // namespace flr::server
