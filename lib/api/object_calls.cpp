#include "lib/api/object_calls.h"

#include "lib/content/block_patch.h"
#include "lib/content/chunker.h"
#include "lib/content/compress.h"
#include "lib/content/tree.h"

namespace flr::api {

Object pack_object(const Id& id, std::string_view bytes) {
  std::optional<std::string> frame = compress(bytes);
  return {id, bytes.size(), frame.has_value(), frame ? std::move(*frame) : std::string(bytes)};
}

bool pack_as_patch(Object& object, std::string_view bytes, std::string_view checksums_of_previous) {
  std::string patch = make_block_patch(bytes, checksums_of_previous);
  if (patch.size() * 2 > bytes.size()) {
    return false;
  }
  object.needs_previous = true;
  object.patch_size = patch.size();
  std::optional<std::string> frame = compress(patch);
  object.compressed = frame.has_value();
  object.data = std::move(frame).value_or(std::move(patch));
  return true;
}

Object without_patch(const Object& object, std::string_view previous) {
  if (std::max(object.size, object.patch_size) > kSmallFileBytes) {
    throw Error(Code::kCorrupt, "a patch is larger than any chunk");
  }
  const std::string patch =
      object.compressed ? decompress(object.data, object.patch_size) : object.data;
  Object whole = pack_object(object.id, apply_block_patch(patch, previous, object.size));
  whole.previous = object.previous;
  return whole;
}

std::string unpack_object(const Object& object) {
  std::string decoded;
  const std::string_view bytes = view_object(object, decoded);
  return object.compressed ? std::move(decoded) : std::string(bytes);
}

std::string_view view_object(const Object& object, std::string& decoded) {
  const bool is_listing = object.id.kind() == ObjectKind::kTree;
  try {
    if (object.id && !object.needs_previous &&
        object.size <= (is_listing ? kMaxTreeBytes : kSmallFileBytes)) {
      const std::string_view bytes =
          object.compressed ? decoded = decompress(object.data, object.size) : object.data;
      if (bytes.size() == object.size && Id::of(object.id.kind(), bytes) == object.id) {
        return bytes;
      }
    }
  } catch (const Error&) {
    // The error below says more than the decoder's.
  }
  throw Error(Code::kCorrupt, "the content " + object.id.hex() + " is damaged",
              "its bytes do not match its id", {Reason::kDamagedOnArrival});
}

}  // namespace flr::api
