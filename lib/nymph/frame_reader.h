// Cuts a byte stream into frames, wherever the reads happened to split it.
//
// Use: read into space(), report the count to filled(), then call next() until it has nothing.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "lib/nymph/errors.h"
#include "lib/nymph/message.h"

namespace nymph {

// Thrown as soon as the header is in. It keeps the header, so that the call can be answered.
class FrameTooLarge : public ProtocolError {
 public:
  FrameTooLarge(const Message& header, std::size_t limit);

  std::uint32_t method_id;
  std::uint64_t message_id;
};

class FrameReader {
 public:
  // Never empty, provided next() has been called until it returned nothing.
  std::span<char> space();
  void filled(std::size_t count) { end_ += count; }

  // Throws ProtocolError on a bad header, after which the stream is useless.
  std::optional<std::string> next(std::size_t max_bytes);

  [[nodiscard]] bool in_mid_frame() const { return end_ > begin_; }

 private:
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t frame_size_ = 0;  // Of the incomplete frame, once its header is in.
};

}  // namespace nymph
