#include "lib/nymph/frame_reader.h"

#include <algorithm>
#include <utility>

#include "lib/nymph/wire.h"

namespace nymph {

FrameTooLarge::FrameTooLarge(const Message& header, std::size_t limit)
    : ProtocolError("a frame on this connection holds at most " + std::to_string(limit) + " bytes"),
      method_id(header.method_id),
      message_id(header.message_id) {}

std::span<char> FrameReader::space() {
  constexpr std::size_t kUsualBuffer = 16 << 10;
  const std::size_t max_read = std::clamp<std::size_t>(4 * end_, kUsualBuffer, 256 << 10);
  if (begin_ > 0) {
    std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
    end_ -= std::exchange(begin_, 0);
  }
  // A large frame gets a buffer of exactly its size, which next() hands over without a copy. The
  // buffer's pages are touched only as bytes arrive, so a header that claims a large size costs
  // little.
  buffer_.reserve(frame_size_);
  buffer_.resize(std::max(kUsualBuffer, std::min(frame_size_, end_ + max_read)));
  return std::span(buffer_).subspan(end_);
}

std::optional<std::string> FrameReader::next(std::size_t max_bytes) {
  const std::string_view bytes(buffer_.data() + begin_, end_ - begin_);
  if (!wire::kMagic.starts_with(bytes.substr(0, wire::kMagic.size()))) {
    throw ProtocolError("the peer does not speak NymphRPC");
  }
  if (bytes.size() < wire::kPrefixBytes) {
    return std::nullopt;
  }
  const auto length = wire::Cursor(bytes.substr(wire::kMagic.size())).get<std::uint32_t>();
  if (length < wire::kMinLength) {
    throw ProtocolError("a frame is shorter than its header");
  }
  if (bytes.size() < kHeaderBytes) {
    return std::nullopt;
  }
  const Message header = decode_header(bytes);
  const std::size_t size = wire::kPrefixBytes + length;
  if (size > max_bytes) {
    throw FrameTooLarge(header, max_bytes);
  }
  if (bytes.size() < size) {
    frame_size_ = size;
    return std::nullopt;
  }

  frame_size_ = 0;
  if (size >= buffer_.size()) {
    end_ = 0;
    return std::exchange(buffer_, {});
  }
  begin_ += size;
  return std::string(bytes.substr(0, size));
}

}  // namespace nymph
