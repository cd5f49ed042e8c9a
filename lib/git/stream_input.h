// Reads the lines and data blocks of a fast-import stream in one pass, and keeps track of the
// position for error messages.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "lib/base/error.h"

namespace flr::git {

// Reads the stream's next bytes into the buffer. Returns how many it read, which is 0 at the end.
using ByteSource = std::function<std::size_t(std::span<char>)>;
// Fills the whole buffer with the next bytes of a data block, or throws.
using ReadData = std::function<void(std::span<char>)>;
// Is told the size of a data block, and must read exactly that many bytes through `read`.
using TakeData = std::function<void(std::uint64_t size, const ReadData& read)>;

class StreamInput {
 public:
  explicit StreamInput(ByteSource source) : source_(std::move(source)) {}

  // Returns the next line that is not a comment, without consuming it. Returns nullopt at the end
  // of the stream.
  const std::optional<std::string>& peek();
  // If the next line starts with `prefix`, consumes it and returns the rest.
  std::optional<std::string> take(std::string_view prefix);
  // Consumes a `data` command. `use` must read all of its bytes.
  void take_data(const TakeData& use);
  // Consumes a `data` command and returns its bytes. Throws kTooLarge above `max_bytes`.
  std::string take_text(std::size_t max_bytes);

  // Returns where the line that was last read starts, such as "line 12 (byte 340)".
  [[nodiscard]] std::string position() const;

 private:
  // Refills the buffer if it is used up. Returns false at the end of the stream.
  bool fill();
  std::optional<std::string> read_line();
  void read(std::span<char> into);
  std::string read_delimited(const std::string& delimiter);

  const ByteSource source_;
  std::string buffer_;
  std::size_t used_ = 0;
  bool has_next_ = false;
  std::optional<std::string> next_;

  std::uint64_t lines_ = 0;  // How many lines and bytes have been consumed.
  std::uint64_t bytes_ = 0;
  std::uint64_t line_number_ = 1;
  std::uint64_t line_start_ = 0;
};

// These two make the errors for a bad stream. read_stream() adds the position to them.
Error malformed(const std::string& what, const std::string& hint = "");
Error cut_off(const std::string& where);

}  // namespace flr::git
