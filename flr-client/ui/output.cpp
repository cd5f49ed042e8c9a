#include "flr-client/ui/output.h"

#include <cerrno>

#include "flr-client/os/process.h"
#include "lib/api/json.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

std::FILE* pager = nullptr;

[[noreturn]] void output_failed() {
  if (errno == EPIPE) {
    throw OutputClosed();
  }
  throw os_error("write", "standard output");
}

bool is_dumb_terminal() {
  return environment("TERM") == "dumb";
}

}  // namespace

bool output_is_terminal() {
  static const bool answer = is_terminal(stdout);
  return answer;
}

void write_out(std::string_view bytes) {
  if (!bytes.empty() &&
      std::fwrite(bytes.data(), bytes.size(), 1, pager != nullptr ? pager : stdout) != 1) {
    output_failed();
  }
}

void write_content(std::string_view bytes) {
  if (output_is_terminal()) {
    write_out(printable_lines(bytes));
  } else {
    write_out(bytes);
  }
}

void print_json(const nymph::Value& value) {
  write_out(api::to_json(value) + '\n');
}

void warn(std::string_view text) {
  fmt::print(stderr, "warning: {}\n", printable_lines(text));
}

std::string paint(Colour colour, std::string_view text) {
  static const bool coloured =
      output_is_terminal() && !environment("NO_COLOR") && !is_dumb_terminal();
  return coloured ? fmt::format("\x1b[{}m{}\x1b[m", static_cast<int>(colour), text)
                  : std::string(text);
}

void start_pager() {
  if (pager == nullptr && output_is_terminal() && !is_dumb_terminal()) {
    std::fflush(stdout);
    const std::string usual = "command -v less >/dev/null && exec less || exec cat";
    pager = open_pager(environment("FLR_PAGER").value_or(environment("PAGER").value_or(usual)));
  }
}

void flush_output() {
  if (std::fflush(stdout) != 0) {
    output_failed();
  }
}

void finish_output() {
  if (pager != nullptr) {
    close_pager(std::exchange(pager, nullptr));
  }
  if (std::fflush(stdout) != 0 && errno != EPIPE) {
    throw os_error("write", "standard output");
  }
}

}  // namespace flr::client
