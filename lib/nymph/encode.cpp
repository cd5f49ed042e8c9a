#include <limits>

#include "lib/nymph/message.h"
#include "lib/nymph/wire.h"

namespace nymph {
namespace {

using wire::put;

class Encoder {
 public:
  explicit Encoder(std::string& out) : out_(out) {}

  void write(const Value& value) { std::visit(*this, value.variant()); }

  void operator()(std::monostate /*null*/) { put(out_, wire::kNull); }
  void operator()(bool flag) { put(out_, flag ? wire::kTrue : wire::kFalse); }

  template <typename Number>
    requires std::is_arithmetic_v<Number>
  void operator()(Number number) {
    // A number's tag on the wire is its type's code in the method table, plus one.
    put(out_, static_cast<std::uint8_t>(static_cast<int>(Value(number).type()) + 1));
    put(out_, number);
  }

  void operator()(const std::string& text) {
    if (text.empty()) {
      put(out_, wire::kEmptyString);
    } else {
      write_with_length(text);
    }
  }

  void operator()(const Array& items) {
    put(out_, wire::kArray);
    put<std::uint64_t>(out_, items.size());
    for (const Value& item : items) {
      write(item);
    }
    put(out_, wire::kEnd);
  }

  void operator()(const Struct& fields) {
    put(out_, wire::kStruct);
    for (const Field& field : fields.fields()) {
      // The NymphRPC library reads an empty key only in the long form.
      write_with_length(field.key);
      write(field.value);
    }
    put(out_, wire::kEnd);
  }

 private:
  void write_with_length(const std::string& text) {
    put(out_, wire::kString);
    const std::uint64_t size = text.size();
    if (size <= std::numeric_limits<std::uint8_t>::max()) {
      (*this)(static_cast<std::uint8_t>(size));
    } else if (size <= std::numeric_limits<std::uint16_t>::max()) {
      (*this)(static_cast<std::uint16_t>(size));
    } else {
      (*this)(static_cast<std::uint32_t>(size));
    }
    out_ += text;
  }

  std::string& out_;
};

}  // namespace

std::size_t size_bound(const Value& value) {
  constexpr std::size_t kOverhead = 10;
  std::size_t size = kOverhead;
  if (value.type() == Type::kString) {
    size += value.as<std::string>().size();
  } else if (value.type() == Type::kArray) {
    for (const Value& item : value.as<Array>()) {
      size += size_bound(item);
    }
  } else if (value.type() == Type::kStruct) {
    for (const Field& field : value.as<Struct>().fields()) {
      size += kOverhead + field.key.size() + size_bound(field.value);
    }
  }
  return size;
}

std::string encode(const Message& message) {
  // Allocate only once, because a frame may be large.
  std::size_t bound = 64 + message.text.size() + size_bound(message.result);
  for (const Value& argument : message.arguments) {
    bound += size_bound(argument);
  }
  if (bound > std::numeric_limits<std::int32_t>::max()) {
    throw ProtocolError("a frame cannot hold 2 GiB or more");
  }

  // The header, with a length that is filled in last.
  std::string out;
  out.reserve(bound);
  out += wire::kMagic;
  put<std::uint32_t>(out, 0);
  put<std::uint8_t>(out, 0);
  put(out, message.method_id);
  put(out, message.flags);
  put(out, message.message_id);

  Encoder encoder(out);
  switch (message.kind()) {
    case Kind::kReply:
      put(out, message.reply_to);
      encoder.write(message.result);
      break;
    case Kind::kException:
      put(out, message.reply_to);
      encoder(message.code);
      encoder(message.text);
      break;
    case Kind::kCallback:
      encoder(message.text);
      [[fallthrough]];
    case Kind::kCall:
      for (const Value& argument : message.arguments) {
        encoder.write(argument);
      }
  }
  put(out, wire::kEnd);

  const auto length = static_cast<std::uint32_t>(out.size() - wire::kPrefixBytes);
  std::memcpy(&out[wire::kMagic.size()], &length, sizeof length);
  return out;
}

}  // namespace nymph
