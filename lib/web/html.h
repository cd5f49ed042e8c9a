// Builds HTML in code, for tables of thousands of rows, where a template would be too slow.
// Text is always escaped; only string literals are taken as markup.
#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>

namespace flr::web {

class Html {
 public:
  // Appends `markup`, a string literal. Each {} in it is replaced by the next value, and {0} to {9}
  // by the value at that position. A value is a number, another Html, or text, which is escaped.
  template <std::size_t kLength, typename... Values>
  Html& add(const char (&markup)[kLength], const Values&... values) {
    const std::array<Argument, sizeof...(values)> arguments{Argument(values)...};
    return add_formatted({markup, kLength - 1}, arguments);
  }
  // Appends escaped text. Control characters and bytes that are not UTF-8 show as \xNN.
  Html& add_text(std::string_view text);
  void clear() { markup_.clear(); }

  // The result. Pass it to a template under a key that ends in "_html".
  [[nodiscard]] const std::string& markup() const { return markup_; }

 private:
  struct Argument {
    explicit Argument(const Html& html) : value(&html) {}
    explicit Argument(std::string_view text) : value(text) {}
    template <std::integral Number>
    explicit Argument(Number number) : value(static_cast<std::int64_t>(number)) {}

    std::variant<const Html*, std::string_view, std::int64_t> value;
  };
  Html& add_formatted(std::string_view markup, std::span<const Argument> arguments);

  std::string markup_;
};

}  // namespace flr::web
