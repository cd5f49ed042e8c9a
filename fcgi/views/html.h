// HTML that is built in code, because a template would be too slow for thousands of rows.
// Like the templates, it escapes by default.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace flr::web {

class Html {
 public:
  // `markup` is a literal. Each {} in it takes a number, other Html, or text, which is escaped.
  template <std::size_t kLength, typename... Values>
  Html& add(const char (&markup)[kLength], const Values&... values) {
    fmt::memory_buffer made;
    fmt::format_to(fmt::appender(made), fmt::runtime(markup), escaped(values)...);
    markup_.append(made.data(), made.size());
    return *this;
  }

  // The same for one literal or one text, and quicker.
  template <std::size_t kLength>
  Html& add(const char (&markup)[kLength]) {
    markup_.append(markup, kLength - 1);
    return *this;
  }
  Html& add_text(std::string_view text);

  // For a template's key that ends in "_html".
  [[nodiscard]] const std::string& markup() const { return markup_; }

  // Bytes that are not UTF-8, and control characters, show as \xNN.
  static std::string escaped(std::string_view text) {
    return std::move(Html().add_text(text).markup_);
  }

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
