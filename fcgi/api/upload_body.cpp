#include "fcgi/api/upload_body.h"

#include <ranges>

#include "lib/api/object_calls.h"
#include "lib/base/text.h"

namespace flr::web {

UploadBody::UploadBody(Visit& visit, std::uint64_t max_bytes)
    : request_(visit.request), left_(visit.request.length) {
  // Asking about nothing gets the server's own refusal, before any memory is spent on the body.
  visit.require_login();
  visit.call(api::FindMissing{});
  if (left_ > max_bytes) {
    throw Error(Code::kTooLarge, "this part of an upload is larger than " + human_bytes(max_bytes),
                "", "upload fewer files at once");
  }
  slot_ = visit.transfer_slot();
}

void UploadBody::require(bool is_well_formed) {
  if (!is_well_formed) {
    throw Error(Code::kInvalid, "the upload is malformed", "", "load the page anew, and try again");
  }
}

std::string UploadBody::take(std::uint64_t count) {
  require(count <= left_);
  left_ -= count;
  std::string bytes(count, '\0');
  request_.read_body(bytes);
  return bytes;
}

std::uint64_t UploadBody::number() {
  std::uint64_t value = 0;
  for (const std::string bytes = take(sizeof value); const char byte : std::views::reverse(bytes)) {
    value = value << 8 | static_cast<unsigned char>(byte);
  }
  return value;
}

std::string UploadBody::sized(std::uint64_t max_bytes) {
  const std::uint64_t length = number();
  require(length <= max_bytes);
  return take(length);
}

Id UploadBody::chunk_id() {
  return Id::from_bytes(static_cast<char>(ObjectKind::kChunk) + take(Id::kSize - 1));
}

}  // namespace flr::web
