// Cuts a byte stream into frames, wherever the reads happened to split it.
//
// To use it, read into space(), pass the count to filled(), and call next() until it returns
// nullopt.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "lib/nymph/errors.h"
#include "lib/nymph/message.h"

namespace nymph {

// Thrown as soon as the frame's header has arrived. It keeps the call's ids, so that the call can
// still be answered.
class FrameTooLarge : public ProtocolError {
 public:
  FrameTooLarge(const Message& header, std::size_t limit);

  std::uint32_t method_id;
  std::uint64_t message_id;
};

class FrameReader {
 public:
  // Returns the buffer for the next read. It is never empty, provided that next() has been called
  // until it returned nullopt.
  std::span<char> space();
  void filled(std::size_t count) { end_ += count; }

  // Returns the next complete frame, or nullopt if more bytes are needed. Throws FrameTooLarge
  // above `max_bytes`, and ProtocolError for a bad header. After either, the stream cannot be read
  // further.
  std::optional<std::string> next(std::size_t max_bytes);

  // Whether some bytes have arrived that next() has not yet returned.
  [[nodiscard]] bool in_mid_frame() const { return end_ > begin_; }

 private:
  std::string buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t frame_size_ = 0;  // The size of the incomplete frame, once its header has arrived.
};

}  // namespace nymph
