// Reads the binary bodies that modules/upload_worker.js sends, as they arrive.
//
// A number has 8 bytes, lowest first. A text is its length and then its bytes. A chunk's id is its
// SHA-256. Every method throws kInvalid if the body is malformed.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

class UploadBody {
 public:
  // Throws unless the visitor may write somewhere, and the body has at most `max_bytes`.
  UploadBody(Visit& visit, std::uint64_t max_bytes);

  [[nodiscard]] bool at_end() const { return left_ == 0; }
  std::uint64_t number();
  std::string sized(std::uint64_t max_bytes);
  Id chunk_id();

  static void require(bool is_well_formed);

 private:
  std::string take(std::uint64_t count);

  Request& request_;
  std::uint64_t left_;
  std::shared_ptr<void> slot_;
};

}  // namespace flr::web
