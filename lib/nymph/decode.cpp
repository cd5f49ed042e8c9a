#include <algorithm>

#include "lib/nymph/message.h"
#include "lib/nymph/wire.h"

namespace nymph {
namespace {

class Decoder {
 public:
  Decoder(wire::Cursor& in, const Limits& limits) : in_(in), limits_(limits) {}

  Value value(std::size_t depth = 0) {
    if (++count_ > limits_.values) {
      throw ProtocolError("a frame holds at most " + std::to_string(limits_.values) + " values");
    }
    const auto tag = in_.get<std::uint8_t>();
    switch (tag) {
      case wire::kNull:
      case wire::kVoid:
        return {};
      case wire::kFalse:
        return false;
      case wire::kTrue:
        return true;
      case wire::kEmptyString:
        return std::string();
      case wire::kString:
        return in_.take(length());
      case wire::kArray:
        return array(deeper(depth));
      case wire::kStruct:
        return structure(deeper(depth));
      default:
        return number(tag);
    }
  }

  template <typename T>
  T expect(Type type, std::size_t depth = 0) {
    Value found = value(depth);
    if (found.type() != type) {
      throw ProtocolError("expected a value of type " + std::string(type_name(type)));
    }
    return std::move(found.as<T>());
  }

  // Reads values up to the next end byte, and consumes that too.
  Array values_until_end() {
    Array values;
    while (!in_.take_end()) {
      values.push_back(value());
    }
    return values;
  }

  void expect_end() {
    if (!in_.take_end()) {
      throw ProtocolError("an end byte is missing");
    }
  }

 private:
  [[nodiscard]] std::size_t deeper(std::size_t depth) const {
    if (depth >= limits_.depth) {
      throw ProtocolError("values nest at most " + std::to_string(limits_.depth) + " deep");
    }
    return depth + 1;
  }

  Value number(std::uint8_t tag) {
    switch (tag) {
      case wire::kU8:
        return in_.get<std::uint8_t>();
      case wire::kI8:
        return in_.get<std::int8_t>();
      case wire::kU16:
        return in_.get<std::uint16_t>();
      case wire::kI16:
        return in_.get<std::int16_t>();
      case wire::kU32:
        return in_.get<std::uint32_t>();
      case wire::kI32:
        return in_.get<std::int32_t>();
      case wire::kU64:
        return in_.get<std::uint64_t>();
      case wire::kI64:
        return in_.get<std::int64_t>();
      case wire::kF32:
        return in_.get<float>();
      case wire::kF64:
        return in_.get<double>();
      default:
        throw ProtocolError("no value has the tag " + std::to_string(tag));
    }
  }

  std::uint64_t length() {
    switch (in_.get<std::uint8_t>()) {
      case wire::kU8:
        return in_.get<std::uint8_t>();
      case wire::kU16:
        return in_.get<std::uint16_t>();
      case wire::kU32:
        return in_.get<std::uint32_t>();
      case wire::kU64:
        return in_.get<std::uint64_t>();
      default:
        throw ProtocolError("a string's length is not an unsigned number");
    }
  }

  Array array(std::size_t depth) {
    // The count comes from the peer and may be false, so reserve only a little memory for it.
    constexpr std::uint64_t kMaxReserved = 4096;
    const auto count = in_.get<std::uint64_t>();
    Array items;
    items.reserve(std::min({count, kMaxReserved, std::uint64_t{in_.left()}}));
    for (std::uint64_t i = 0; i < count; ++i) {
      items.push_back(value(depth));
    }
    expect_end();
    return items;
  }

  Struct structure(std::size_t depth) {
    constexpr std::size_t kUsualFields = 4;
    std::vector<Field> fields;
    while (!in_.take_end()) {
      auto key = expect<std::string>(Type::kString, depth);
      fields.reserve(kUsualFields);
      fields.push_back({std::move(key), value(depth)});
    }
    return Struct(std::move(fields));
  }

  wire::Cursor& in_;
  const Limits& limits_;
  std::size_t count_ = 0;
};

}  // namespace

Kind Message::kind() const {
  if ((flags & kReplyFlag) != 0) {
    return Kind::kReply;
  }
  if ((flags & kExceptionFlag) != 0) {
    return Kind::kException;
  }
  return (flags & kCallbackFlag) != 0 ? Kind::kCallback : Kind::kCall;
}

Message decode_header(std::string_view frame) {
  wire::Cursor in(frame);
  if (in.take(wire::kMagic.size()) != wire::kMagic) {
    throw ProtocolError("the peer does not speak NymphRPC");
  }
  in.get<std::uint32_t>();
  if (in.get<std::uint8_t>() != 0) {
    throw ProtocolError("only version 0 of NymphRPC is known");
  }
  Message message;
  message.method_id = in.get<std::uint32_t>();
  message.flags = in.get<std::uint32_t>();
  message.message_id = in.get<std::uint64_t>();
  return message;
}

Message decode(std::string_view frame, const Limits& limits) {
  Message message = decode_header(frame);
  const auto length = wire::Cursor(frame.substr(wire::kMagic.size())).get<std::uint32_t>();
  if (length != frame.size() - wire::kPrefixBytes) {
    throw ProtocolError("the frame is not as long as it says");
  }

  // Any bytes after the body's end byte are padding, and are ignored.
  wire::Cursor in(frame.substr(kHeaderBytes));
  Decoder decoder(in, limits);
  switch (message.kind()) {
    case Kind::kReply:
      message.reply_to = in.get<std::uint64_t>();
      // The NymphRPC library writes a null result as no value at all.
      if (!in.take_end()) {
        message.result = decoder.value();
        decoder.expect_end();
      }
      break;
    case Kind::kException:
      message.reply_to = in.get<std::uint64_t>();
      message.code = decoder.expect<std::uint32_t>(Type::kU32);
      message.text = decoder.expect<std::string>(Type::kString);
      decoder.expect_end();
      break;
    case Kind::kCallback:
      message.text = decoder.expect<std::string>(Type::kString);
      [[fallthrough]];
    case Kind::kCall:
      message.arguments = decoder.values_until_end();
  }
  return message;
}

}  // namespace nymph
