// The values that NymphRPC carries. Strings are raw bytes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace nymph {

// The numbers are the codes that stand for these types in the method table.
enum class Type : std::uint8_t {
  kNull = 0,
  kArray = 1,
  kBool = 2,
  kU8 = 3,
  kI8 = 4,
  kU16 = 5,
  kI16 = 6,
  kU32 = 7,
  kI32 = 8,
  kU64 = 9,
  kI64 = 10,
  kF32 = 11,
  kF64 = 12,
  kString = 13,
  kStruct = 14,
  kAny = 15,  // Only in parameter lists.
};

std::string_view type_name(Type type);

class Value;
struct Field;
using Array = std::vector<Value>;

// Named values. Invariant: keys are unique and in ascending byte order, as on the wire.
class Struct {
 public:
  Struct();
  // If several fields have the same key, the first wins.
  Struct(std::initializer_list<Field> fields);
  explicit Struct(std::vector<Field> fields);

  void set(std::string_view key, Value value);
  // Both return null if there is no such key.
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);
  [[nodiscard]] const std::vector<Field>& fields() const { return fields_; }

  bool operator==(const Struct& other) const;

 private:
  std::vector<Field> fields_;
};

class Value {
 public:
  // The alternatives are in the order of `Type`, so that the variant's index is the type's code.
  using Variant = std::variant<std::monostate, Array, bool, std::uint8_t, std::int8_t,
                               std::uint16_t, std::int16_t, std::uint32_t, std::int32_t,
                               std::uint64_t, std::int64_t, float, double, std::string, Struct>;

  Value();
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number) : data_(std::in_place_type<Number>, number) {}
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(Array items);
  Value(Struct fields);

  // Out of line, because the variant's versions are slow to compile in every file.
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();
  bool operator==(const Value& other) const;

  [[nodiscard]] Type type() const { return static_cast<Type>(data_.index()); }
  [[nodiscard]] const Variant& variant() const { return data_; }

  // Throws std::bad_variant_access unless the value has exactly this type.
  template <typename T>
  [[nodiscard]] const T& as() const {
    return std::get<T>(data_);
  }
  template <typename T>
  [[nodiscard]] T& as() {
    return std::get<T>(data_);
  }

 private:
  Variant data_;
};

struct Field {
  std::string key;
  Value value;

  bool operator==(const Field&) const = default;
};

}  // namespace nymph
