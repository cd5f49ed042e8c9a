#include "lib/git/stream_input.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/text.h"
#include "lib/content/chunk_list.h"

namespace flr::git {

Error malformed(const std::string& what, const std::string& hint) {
  return {Code::kInvalid, what, "", hint.empty() ? "export the history again" : hint};
}

Error cut_off(const std::string& where) {
  return malformed("the stream is cut off " + where,
                   "check that the program that wrote it ran to its end, and export again");
}

std::string StreamInput::position() const {
  return fmt::format("line {} (byte {})", line_number_, line_start_);
}

bool StreamInput::fill() {
  constexpr std::size_t kBufferBytes = 64 << 10;
  if (used_ == buffer_.size()) {
    buffer_.resize(kBufferBytes);
    buffer_.resize(source_(buffer_));
    used_ = 0;
  }
  return used_ < buffer_.size();
}

std::optional<std::string> StreamInput::read_line() {
  constexpr std::size_t kMaxLineBytes = 1 << 20;
  line_number_ = lines_ + 1;
  line_start_ = bytes_;
  std::string line;
  while (fill()) {
    const std::size_t end = std::min(buffer_.find('\n', used_), buffer_.size());
    line.append(buffer_, used_, end - used_);
    used_ = std::min(end + 1, buffer_.size());
    if (line.size() > kMaxLineBytes) {
      throw malformed("a line is longer than " + human_bytes(kMaxLineBytes));
    }
    if (end < buffer_.size()) {
      ++lines_;
      bytes_ += line.size() + 1;
      return line;
    }
  }
  if (!line.empty() && line != "done") {
    throw cut_off("in the middle of a line");
  }
  return line.empty() ? std::nullopt : std::optional(line);
}

const std::optional<std::string>& StreamInput::peek() {
  while (!has_next_) {
    next_ = read_line();
    has_next_ = !next_ || !next_->starts_with('#');
  }
  const bool is_converted = next_ && line_number_ == 1 &&
                            (next_->ends_with('\r') || next_->starts_with("\xef\xbb\xbf") ||
                             next_->starts_with("\xff\xfe"));
  if (is_converted) {
    throw malformed("the stream was saved as text, with CRLF line ends or a BOM",
                    "that changes the files in it too; pipe it straight in, or save it as bytes");
  }
  return next_;
}

std::optional<std::string> StreamInput::take(std::string_view prefix) {
  if (!peek() || !next_->starts_with(prefix)) {
    return std::nullopt;
  }
  has_next_ = false;
  return next_->substr(prefix.size());
}

void StreamInput::read(std::span<char> into) {
  while (!into.empty()) {
    if (!fill()) {
      throw cut_off("in the middle of this data");
    }
    const std::size_t count = buffer_.copy(into.data(), into.size(), used_);
    lines_ += std::ranges::count(into.first(count), '\n');
    bytes_ += count;
    used_ += count;
    into = into.subspan(count);
  }
}

std::string StreamInput::read_delimited(const std::string& delimiter) {
  constexpr std::size_t kMaxDelimitedBytes = 16 << 20;
  std::string text;
  for (std::optional<std::string> line = read_line(); line != delimiter; line = read_line()) {
    if (!line) {
      throw cut_off("before the delimiter " + quote(delimiter));
    }
    text += *line + '\n';
    if (text.size() > kMaxDelimitedBytes) {
      throw malformed("delimited data is longer than " + human_bytes(kMaxDelimitedBytes),
                      "write it with a count of bytes");
    }
  }
  return text;
}

void StreamInput::take_data(const TakeData& use) {
  const std::optional<std::string> header = take("data ");
  if (!header) {
    throw peek() ? malformed("expected 'data'") : cut_off("before a 'data' command");
  }
  if (header->starts_with("<<")) {
    const std::string text = read_delimited(header->substr(2));
    std::string_view rest = text;
    use(text.size(),
        [&rest](std::span<char> into) { rest.remove_prefix(rest.copy(into.data(), into.size())); });
  } else if (const auto size = parse_number(*header); size && *size <= kMaxFileBytes) {
    use(*size, [this](std::span<char> into) { read(into); });
  } else {
    throw malformed("the size of the data is not a number up to " + human_bytes(kMaxFileBytes));
  }
  if (char line_feed = 0; fill() && buffer_[used_] == '\n') {
    read({&line_feed, 1});
  }
}

std::string StreamInput::take_text(std::size_t max_bytes) {
  std::string text;
  take_data([&](std::uint64_t size, const ReadData& read_data) {
    if (size > max_bytes) {
      throw Error(Code::kTooLarge, "a message is longer than " + human_bytes(max_bytes), "",
                  "shorten it in the other system first");
    }
    text.resize(size);
    read_data(text);
  });
  return text;
}

}  // namespace flr::git
