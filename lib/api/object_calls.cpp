#include "lib/api/object_calls.h"

#include "lib/content/chunker.h"
#include "lib/content/compress.h"

namespace flr::api {

Object pack_object(const Id& id, std::string_view bytes) {
  std::optional<std::string> frame = compress(bytes);
  return {id, bytes.size(), frame.has_value(), frame ? std::move(*frame) : std::string(bytes)};
}

std::string unpack_object(const Object& object) {
  if (object.id && object.size <= kSmallFileBytes) {
    std::string bytes = object.compressed ? decompress(object.data, object.size) : object.data;
    if (bytes.size() == object.size && Id::of(object.id.kind(), bytes) == object.id) {
      return bytes;
    }
  }
  throw Error(Code::kCorrupt, "the content " + object.id.hex() + " is damaged",
              "its bytes do not match its id",
              "try again; if that fails too, ask the server's admin to check its disk");
}

}  // namespace flr::api
