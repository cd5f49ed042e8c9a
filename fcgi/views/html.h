// HTML that is built in code, because a template would be too slow for thousands of rows.
// Like the templates, it escapes by default.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

namespace flr::web {

class Html {
 public:
  // `markup` is a literal. Each {} in it takes a number, other Html, or text, which is escaped.
  template <std::size_t kLength, typename... Values>
  Html& add(const char (&markup)[kLength], const Values&... values) {
    fmt::format_to(std::back_inserter(markup_), fmt::runtime(markup), escaped(values)...);
    return *this;
  }

  // For a template's key that ends in "_html".
  [[nodiscard]] const std::string& markup() const { return markup_; }

  // Bytes that are not UTF-8, and control characters, show as \xNN.
  static std::string escaped(std::string_view text);

 private:
  static std::string_view escaped(const Html& html) { return html.markup_; }
  template <typename Number>
    requires std::is_arithmetic_v<Number>
  static Number escaped(Number number) {
    return number;
  }

  std::string markup_;
};

}  // namespace flr::web
