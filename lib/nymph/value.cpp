#include "lib/nymph/value.h"

#include <algorithm>
#include <array>
#include <functional>

namespace nymph {

std::string_view type_name(Type type) {
  static constexpr std::array<std::string_view, 16> kNames = {
      "null", "array", "bool", "u8",  "i8",  "u16",    "i16",    "u32",
      "i32",  "u64",   "i64",  "f32", "f64", "string", "struct", "any"};
  return kNames.at(static_cast<std::size_t>(type));
}

Struct::Struct() = default;

Struct::Struct(std::initializer_list<Field> fields) : Struct(std::vector<Field>(fields)) {}

Struct::Struct(std::vector<Field> fields) : fields_(std::move(fields)) {
  if (std::ranges::adjacent_find(fields_, std::greater_equal<>(), &Field::key) == fields_.end()) {
    return;
  }
  std::ranges::stable_sort(fields_, {}, &Field::key);
  const auto repeats = std::ranges::unique(fields_, {}, &Field::key);
  fields_.erase(repeats.begin(), repeats.end());
}

void Struct::set(std::string_view key, Value value) {
  const auto place = std::ranges::lower_bound(fields_, key, std::less<>(), &Field::key);
  if (place != fields_.end() && place->key == key) {
    place->value = std::move(value);
  } else {
    fields_.insert(place, Field{std::string(key), std::move(value)});
  }
}

const Value* Struct::find(std::string_view key) const {
  const auto place = std::ranges::lower_bound(fields_, key, std::less<>(), &Field::key);
  return place != fields_.end() && place->key == key ? &place->value : nullptr;
}

Value* Struct::find(std::string_view key) {
  return const_cast<Value*>(std::as_const(*this).find(key));
}

bool Struct::operator==(const Struct& other) const = default;

Value::Value() = default;
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(Array items) : data_(std::move(items)) {}
Value::Value(Struct fields) : data_(std::move(fields)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

// Written out, because clang-tidy 16 crashes on the default.
bool Value::operator==(const Value& other) const {
  return data_ == other.data_;
}

}  // namespace nymph
