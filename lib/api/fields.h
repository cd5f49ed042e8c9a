// Turns C++ structs into NymphRPC structs and back, by the names of their members.
//
// A missing field keeps its default and an unknown one is ignored, so calls can gain fields. An
// empty optional and an empty Id are left out of the struct instead of being sent as null.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "lib/base/named_enum.h"
#include "lib/content/entry.h"
#include "lib/content/revision.h"
#include "lib/nymph/value.h"

// Lists the members that are sent. Their names are part of the protocol, so never rename one.
// The function is a template so that a source file pays only for the structs that it sends.
#define FLR_FIELDS(...)                                         \
  static constexpr std::string_view kFieldNames = #__VA_ARGS__; \
  template <typename Visitor>                                   \
  auto visit_fields(Visitor visit) {                            \
    return visit(__VA_ARGS__);                                  \
  }

namespace flr::api {

using nymph::Value;

template <typename T>
concept HasFields = requires { T::kFieldNames; };

// Encoding moves strings out of its argument, since they may be megabytes long.
Value encode(bool flag);
Value encode(std::uint64_t number);
Value encode(std::int64_t number);
Value encode(std::string& text);
Value encode(Id& id);
Value encode(Entry& entry);
Value encode(Change& change);
Value encode(Signature& signature);
template <NamedEnum Enum>
Value encode(Enum value);
// An empty one is sent as "", and not left out.
template <NamedEnum Enum>
Value encode(std::optional<Enum>& maybe);
template <typename T>
Value encode(std::optional<T>& maybe);
template <typename T>
Value encode(std::vector<T>& items);
template <HasFields T>
Value encode(T& record);

// Decoding moves strings out of `value`, and throws kInvalid on a wrong type.
void decode(Value& value, bool& flag);
void decode(Value& value, std::uint64_t& number);
void decode(Value& value, std::int64_t& number);
void decode(Value& value, std::string& text);
void decode(Value& value, Id& id);
void decode(Value& value, Entry& entry);
void decode(Value& value, Change& change);
void decode(Value& value, Signature& signature);
// An unknown name throws, unless the enum has a kUnknown to stand for the values of newer releases.
template <NamedEnum Enum>
void decode(Value& value, Enum& decoded);
template <NamedEnum Enum>
void decode(Value& value, std::optional<Enum>& maybe);
template <typename T>
void decode(Value& value, std::optional<T>& maybe);
template <typename T>
void decode(Value& value, std::vector<T>& items);
template <HasFields T>
void decode(Value& value, T& record);

namespace detail {

void expect_type(const Value& value, nymph::Type type);

// The names of one struct's members, so that they are split and sorted only once.
class FieldNames {
 public:
  // `names` is a list with commas. It must outlive this object.
  explicit FieldNames(std::string_view names);

  // In both of these, members are numbered in the order of `names`. find() returns null if the
  // record lacks that member.
  [[nodiscard]] Value make_struct(std::span<Value> members) const;
  [[nodiscard]] Value* find(Value& record, std::size_t member) const;

 private:
  std::vector<std::string_view> names_;
  std::vector<std::size_t> wire_order_;
};

template <HasFields T>
const FieldNames& names_of() {
  static const FieldNames names(T::kFieldNames);
  return names;
}

template <typename... Members>
Value encode_members(const FieldNames& names, Members&... members) {
  std::array<Value, sizeof...(members)> values{encode(members)...};
  return names.make_struct(values);
}

template <typename... Members>
void decode_members(Value& record, const FieldNames& names, Members&... members) {
  expect_type(record, nymph::Type::kStruct);
  std::size_t position = 0;
  [[maybe_unused]] const auto decode_one = [&](auto& member) {
    if (Value* field = names.find(record, position++)) {
      decode(*field, member);
    }
  };
  (decode_one(members), ...);
}

}  // namespace detail

template <NamedEnum Enum>
Value encode(Enum value) {
  return name_of(value);
}

template <NamedEnum Enum>
void decode(Value& value, Enum& decoded) {
  std::string name;
  decode(value, name);
  if constexpr (requires { Enum::kUnknown; }) {
    decoded = from_name<Enum>(name).value_or(Enum::kUnknown);
  } else {
    decoded = parse_name<Enum>(name);
  }
}

template <NamedEnum Enum>
Value encode(std::optional<Enum>& maybe) {
  return maybe ? name_of(*maybe) : std::string();
}

template <NamedEnum Enum>
void decode(Value& value, std::optional<Enum>& maybe) {
  detail::expect_type(value, nymph::Type::kString);
  if (!value.as<std::string>().empty()) {
    decode(value, maybe.emplace());
  }
}

template <typename T>
Value encode(std::optional<T>& maybe) {
  return maybe ? encode(*maybe) : Value();
}

template <typename T>
Value encode(std::vector<T>& items) {
  nymph::Array values;
  values.reserve(items.size());
  for (T& item : items) {
    values.push_back(encode(item));
  }
  return values;
}

template <HasFields T>
Value encode(T& record) {
  const auto all = [](auto&... members) {
    return detail::encode_members(detail::names_of<T>(), members...);
  };
  return record.visit_fields(all);
}

template <typename T>
void decode(Value& value, std::optional<T>& maybe) {
  decode(value, maybe.emplace());
}

template <typename T>
void decode(Value& value, std::vector<T>& items) {
  detail::expect_type(value, nymph::Type::kArray);
  for (Value& item : value.as<nymph::Array>()) {
    decode(item, items.emplace_back());
  }
}

template <HasFields T>
void decode(Value& value, T& record) {
  const auto all = [&](auto&... members) {
    detail::decode_members(value, detail::names_of<T>(), members...);
  };
  record.visit_fields(all);
}

}  // namespace flr::api
