// Enums whose values also have names, for the protocol, JSON and the databases.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Declares an enum class. A value's name comes from its enumerator: kNotFound is "not-found".
// Other programs and stored data rely on these names, so never rename an enumerator.
#define FLR_NAMED_ENUM(Name, ...)                             \
  enum class Name { __VA_ARGS__ };                            \
  inline const ::flr::EnumNames& enum_names(Name /*value*/) { \
    static const ::flr::EnumNames names(#__VA_ARGS__);        \
    return names;                                             \
  }

namespace flr {

// The names of one enum's values, in the order of their declaration.
class EnumNames {
 public:
  // `enumerators` is a list such as "kFailed, kNotFound".
  explicit EnumNames(std::string_view enumerators);

  [[nodiscard]] const std::vector<std::string>& all() const { return names_; }
  // Ignores letter case. Returns nullopt for an unknown name.
  [[nodiscard]] std::optional<std::size_t> position_of(std::string_view name) const;
  // Throws a kUsage error which says that `name` is unknown, and lists the valid names.
  [[noreturn]] void refuse(std::string_view name) const;

 private:
  std::vector<std::string> names_;
};

template <typename Enum>
concept NamedEnum = requires(Enum value) { enum_names(value); };

template <NamedEnum Enum>
const std::string& name_of(Enum value) {
  return enum_names(value).all().at(static_cast<std::size_t>(value));
}

// Returns nullopt if no value has that name.
template <NamedEnum Enum>
std::optional<Enum> from_name(std::string_view name) {
  const std::optional<std::size_t> position = enum_names(Enum()).position_of(name);
  return position ? std::optional(static_cast<Enum>(*position)) : std::nullopt;
}

// Throws kUsage if no value has that name.
template <NamedEnum Enum>
Enum parse_name(std::string_view name) {
  const std::optional<Enum> value = from_name<Enum>(name);
  if (!value) {
    enum_names(Enum()).refuse(name);
  }
  return *value;
}

}  // namespace flr
