// Standard output. Colour and the pager appear only on a terminal. Threads: the main one.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "lib/nymph/value.h"

namespace flr::client {

// Thrown when the reader has gone, as in `flr log | head`. It is no failure, and no std::exception.
struct OutputClosed {};

// Exact bytes. Users' text must go through printable() first.
void write_out(std::string_view bytes);

template <typename... Arguments>
void say(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  write_out(fmt::format(format, std::forward<Arguments>(arguments)...) + '\n');
}

// A file's content: exact in a pipe, and with control characters escaped on a terminal.
void write_content(std::string_view bytes);
void print_json(const nymph::Value& value);

enum class Colour {
  kBold = 1,
  kDim = 2,
  kRed = 31,
  kGreen = 32,
  kYellow = 33,
  kMagenta = 35,
  kCyan = 36
};

// Plain unless output goes to a terminal and NO_COLOR is unset.
std::string paint(Colour colour, std::string_view text);

bool output_is_terminal();
// On a terminal, sends all further output through $FLR_PAGER, $PAGER or less.
void start_pager();
// Whether start_pager() has been called on a terminal. Threads: any.
bool is_paging();
// For output that someone follows as it comes.
void flush_output();
// Flushes, and waits for the pager. Throws if the output could not be written.
void finish_output();

}  // namespace flr::client
