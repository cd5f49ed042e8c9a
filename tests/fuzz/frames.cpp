// NymphRPC frames as they come off a socket, and FLR's calls inside them.
#include "lib/api/history_calls.h"
#include "lib/api/migration_calls.h"
#include "lib/api/object_calls.h"
#include "lib/base/error.h"
#include "lib/nymph/errors.h"
#include "lib/nymph/frame_reader.h"
#include "lib/nymph/method_table.h"
#include "tests/fuzz/targets.h"

namespace flr::fuzz {
namespace {

template <typename Call>
void decode_as(nymph::Value value) {
  try {
    Call call;
    api::decode(value, call);
  } catch (const Error& error) {
    require(error.code() == Code::kInvalid || error.code() == Code::kCorrupt);
  }
}

void take_frame(std::string_view frame) {
  const nymph::Message message = nymph::decode(frame);
  const std::string canonical = nymph::encode(message);
  require(nymph::encode(nymph::decode(canonical)) == canonical);
  for (const nymph::Value& argument : message.arguments) {
    decode_as<api::Commit>(argument);
    decode_as<api::PutObjects>(argument);
    decode_as<api::ImportRevisions>(argument);
  }
  if (message.result.type() == nymph::Type::kString) {
    nymph::decode_table(message.result.as<std::string>());
  }
}

}  // namespace

void frames(std::string_view input) {
  const std::size_t most_a_read = input.size() % 61 + 1;
  nymph::FrameReader reader;
  try {
    while (!input.empty()) {
      const std::span<char> space = reader.space();
      const std::size_t count = input.copy(space.data(), std::min(space.size(), most_a_read));
      input.remove_prefix(count);
      reader.filled(count);
      while (const std::optional<std::string> frame = reader.next(1 << 16)) {
        take_frame(*frame);
      }
    }
  } catch (const nymph::ProtocolError&) {
    return;
  }
}

}  // namespace flr::fuzz
