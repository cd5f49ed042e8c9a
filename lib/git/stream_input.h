// The lines and the data of a fast-import stream, read once, with the position for messages.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "lib/base/error.h"

namespace flr::git {

// Puts the stream's next bytes at the start of its argument. Returns their count; 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;
// Fills all that it is given, or throws.
using ReadData = std::function<void(std::span<char>)>;
using TakeData = std::function<void(std::uint64_t size, const ReadData& read)>;

class StreamInput {
 public:
  explicit StreamInput(ByteSource source) : source_(std::move(source)) {}

  // The next line that is no comment, which stays the next. Nothing at the end of the stream.
  const std::optional<std::string>& peek();
  // If the next line starts with `lead`, consumes it and returns the rest.
  std::optional<std::string> take(std::string_view lead);
  // Consumes a `data` command. `use` must read all of its bytes.
  void take_data(const TakeData& use);
  std::string take_text(std::size_t most);

  // "line 12 (byte 340)": where the line that was last looked at starts.
  [[nodiscard]] std::string position() const;

 private:
  bool fill();
  std::optional<std::string> read_line();
  void read(std::span<char> into);
  std::string read_delimited(const std::string& delimiter);

  const ByteSource source_;
  std::string buffer_;
  std::size_t used_ = 0;
  bool has_next_ = false;
  std::optional<std::string> next_;

  std::uint64_t lines_ = 0;  // These two count what was consumed.
  std::uint64_t bytes_ = 0;
  std::uint64_t line_number_ = 1;
  std::uint64_t line_start_ = 0;
};

// For the cause of an error, which the stream's reader gives its position.
Error malformed(const std::string& what, const std::string& hint = "");
Error cut_off(const std::string& where);

}  // namespace flr::git
