#include "lib/api/fields.h"

#include <fmt/core.h>

#include <utility>

#include "lib/base/error.h"

namespace flr::api {
namespace {

Error malformed(const std::string& cause) {
  return {Code::kInvalid, "a message between client and server is malformed", cause,
          "compare it with docs/protocol.md"};
}

std::string_view take_name(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(std::min(names.size(), names.find_first_not_of(", ", name.size())));
  return name;
}

// Any integer type will do, if the number fits.
template <typename Wanted>
void decode_integer(const Value& value, Wanted& number) {
  const auto convert = [&]<typename Sent>(const Sent& sent) {
    if constexpr (std::is_integral_v<Sent> && !std::is_same_v<Sent, bool>) {
      if (std::in_range<Wanted>(sent)) {
        number = static_cast<Wanted>(+sent);
        return;
      }
    }
    throw malformed(
        fmt::format("a {} stands where a number in range should", type_name(value.type())));
  };
  std::visit(convert, value.variant());
}

}  // namespace

void detail::expect_type(const Value& value, nymph::Type type) {
  if (value.type() != type) {
    throw malformed(
        fmt::format("a {} stands where a {} should", type_name(value.type()), type_name(type)));
  }
}

void detail::put_field(std::vector<nymph::Field>& fields, std::string_view& names, Value value) {
  const std::string_view name = take_name(names);
  if (value.type() != nymph::Type::kNull) {
    fields.push_back({std::string(name), std::move(value)});
  }
}

Value* detail::find_field(Value& record, std::string_view& names) {
  return record.as<nymph::Struct>().find(take_name(names));
}

Value encode(bool flag) {
  return flag;
}
Value encode(std::uint64_t number) {
  return number;
}
Value encode(std::int64_t number) {
  return number;
}
Value encode(std::string& text) {
  return std::move(text);
}
Value encode(Id& id) {
  return id ? Value(id.bytes()) : Value();
}

Value encode(Entry& entry) {
  auto mode = static_cast<std::uint64_t>(entry.mode);
  return detail::encode_members("id, mode, size", entry.id, mode, entry.size);
}

Value encode(Change& change) {
  auto from = change.from.empty() ? std::nullopt : std::optional(std::move(change.from));
  return detail::encode_members("after, before, from, path", change.after, change.before, from,
                                change.path);
}

Value encode(Signature& signature) {
  auto& [name, email, time, zone] = signature;
  return detail::encode_members("name, email, time, zone", name, email, time, zone);
}

void decode(Value& value, bool& flag) {
  detail::expect_type(value, nymph::Type::kBool);
  flag = value.as<bool>();
}

void decode(Value& value, std::uint64_t& number) {
  decode_integer(value, number);
}
void decode(Value& value, std::int64_t& number) {
  decode_integer(value, number);
}

void decode(Value& value, std::string& text) {
  detail::expect_type(value, nymph::Type::kString);
  text = std::move(value.as<std::string>());
}

void decode(Value& value, Id& id) {
  detail::expect_type(value, nymph::Type::kString);
  id = Id::from_bytes(value.as<std::string>());
}

void decode(Value& value, Entry& entry) {
  std::uint64_t mode = 0;
  detail::decode_members(value, "id, mode, size", entry.id, mode, entry.size);
  entry.mode = static_cast<Mode>(std::in_range<std::uint8_t>(mode) ? mode : 0);
  entry.check();
}

void decode(Value& value, Change& change) {
  auto& [path, before, after, from] = change;
  detail::decode_members(value, "path, before, after, from", path, before, after, from);
}

void decode(Value& value, Signature& signature) {
  auto& [name, email, time, zone] = signature;
  detail::decode_members(value, "name, email, time, zone", name, email, time, zone);
}

}  // namespace flr::api
