// HTML that is built in code, because a template would be too slow for thousands of rows.
// Like the templates, it escapes by default.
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
  // `markup` is a literal. Each {} in it takes the next value, and {0} to {9} the one at that
  // position: a number, other Html, or text, which is escaped.
  template <std::size_t kLength, typename... Values>
  Html& add(const char (&markup)[kLength], const Values&... values) {
    const std::array<Filling, sizeof...(values)> fillings{Filling(values)...};
    return fill({markup, kLength - 1}, fillings);
  }
  // Bytes that are not UTF-8, and control characters, show as \xNN.
  Html& add_text(std::string_view text);
  void clear() { markup_.clear(); }

  // For a template's key that ends in "_html".
  [[nodiscard]] const std::string& markup() const { return markup_; }

 private:
  struct Filling {
    explicit Filling(const Html& html) : value(&html) {}
    explicit Filling(std::string_view text) : value(text) {}
    template <std::integral Number>
    explicit Filling(Number number) : value(static_cast<std::int64_t>(number)) {}

    std::variant<const Html*, std::string_view, std::int64_t> value;
  };
  Html& fill(std::string_view markup, std::span<const Filling> fillings);

  std::string markup_;
};

}  // namespace flr::web
