#include "lib/nymph/registry.h"

#include <algorithm>

namespace nymph {

Registry::Registry() {
  table_.push_back({.name = std::string(kSyncMethod), .result = Type::kString});
  handlers_.emplace_back();
}

void Registry::add(Signature signature, Handler handler) {
  constexpr std::size_t kMaxInOneByte = 255;
  if (signature.name.empty() || signature.name.size() > kMaxInOneByte ||
      signature.parameters.size() > kMaxInOneByte) {
    throw std::invalid_argument("a method has a name of 1 to 255 bytes and up to 255 parameters");
  }
  if (signature.result == Type::kAny) {
    throw std::invalid_argument(signature.name + " must declare its result type");
  }
  if (std::ranges::find(table_, signature.name, &Signature::name) != table_.end()) {
    throw std::invalid_argument(signature.name + " is registered twice");
  }
  table_.push_back(std::move(signature));
  handlers_.push_back(std::move(handler));
}

Value Registry::run(Peer& peer, Message& call) const {
  if (call.kind() != Kind::kCall) {
    throw Exception(kBadArguments, "a client may send only calls");
  }
  if (call.method_id == 0) {
    return encode_table(table_);
  }
  if (call.method_id >= table_.size()) {
    throw Exception(kUnknownMethod, "no method has the id " + std::to_string(call.method_id));
  }
  const Signature& signature = table_[call.method_id];
  check_arguments(signature, call.arguments);
  Value result = handlers_[call.method_id](peer, call.arguments);
  if (result.type() != signature.result) {
    throw Exception(kHandlerFailed, signature.name + " made a result of the wrong type");
  }
  return result;
}

std::string Registry::answer(Peer& peer, std::string frame, const Limits& limits) const {
  const Message header = decode_header(frame);
  const auto refuse = [&](std::uint32_t code, const char* text) {
    return encode_exception(header.method_id, header.message_id, Exception(code, text));
  };
  try {
    Message call = decode(frame, limits);
    // Free the frame before the work starts; it may be large.
    std::string().swap(frame);
    return encode({.method_id = header.method_id,
                   .flags = kReplyFlag,
                   .message_id = header.message_id + 1,
                   .reply_to = header.message_id,
                   .result = run(peer, call)});
  } catch (const Exception& error) {
    return refuse(error.code(), error.what());
  } catch (const ProtocolError& error) {
    return refuse(kBadArguments, error.what());
  } catch (const std::exception& error) {
    return refuse(kHandlerFailed, error.what());
  }
}

std::string encode_exception(std::uint32_t method_id, std::uint64_t call_id,
                             const Exception& error) {
  return encode({.method_id = method_id,
                 .flags = kExceptionFlag,
                 .message_id = call_id + 1,
                 .reply_to = call_id,
                 .code = error.code(),
                 .text = error.what()});
}

}  // namespace nymph
