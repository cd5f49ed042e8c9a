#include "lib/api/fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::api {
namespace {

Error malformed(const std::string& cause) {
  return {Code::kInvalid, "a message between client and server is malformed", cause,
          "compare it with docs/protocol.md"};
}

const detail::FieldNames kEntryFields("id, mode, size");
const detail::FieldNames kChangeFields("path, before, after, from, is_guess");
const detail::FieldNames kSignatureFields("name, email, time, zone");

// Accepts any integer type, as long as the number fits.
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

detail::FieldNames::FieldNames(std::string_view names) {
  for (const std::string_view name : split(names, ',')) {
    wire_order_.push_back(names_.size());
    names_.push_back(trim(name));
  }
  std::ranges::sort(wire_order_, {}, [this](std::size_t member) { return names_[member]; });
}

Value detail::FieldNames::make_struct(std::span<Value> members) const {
  std::vector<nymph::Field> fields;
  fields.reserve(members.size());
  for (const std::size_t member : wire_order_) {
    if (members[member].type() != nymph::Type::kNull) {
      fields.push_back({std::string(names_[member]), std::move(members[member])});
    }
  }
  return nymph::Struct(std::move(fields));
}

Value* detail::FieldNames::find(Value& record, std::size_t member) const {
  return record.as<nymph::Struct>().find(names_[member]);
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
  return detail::encode_members(kEntryFields, entry.id, mode, entry.size);
}

Value encode(Change& change) {
  auto from = change.from.empty() ? std::nullopt : std::optional(std::move(change.from));
  auto is_guess = change.is_guess ? std::optional(true) : std::nullopt;
  return detail::encode_members(kChangeFields, change.path, change.before, change.after, from,
                                is_guess);
}

Value encode(Signature& signature) {
  auto& [name, email, time, zone] = signature;
  return detail::encode_members(kSignatureFields, name, email, time, zone);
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
  detail::decode_members(value, kEntryFields, entry.id, mode, entry.size);
  entry.mode = static_cast<Mode>(std::in_range<std::uint8_t>(mode) ? mode : 0);
  entry.check();
}

void decode(Value& value, Change& change) {
  auto& [path, before, after, from, is_guess] = change;
  detail::decode_members(value, kChangeFields, path, before, after, from, is_guess);
}

void decode(Value& value, Signature& signature) {
  auto& [name, email, time, zone] = signature;
  detail::decode_members(value, kSignatureFields, name, email, time, zone);
}

}  // namespace flr::api
