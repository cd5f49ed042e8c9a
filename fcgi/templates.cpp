// The only file that pays for the template library's header.
#include "fcgi/templates.h"

#include <fmt/core.h>

#include <kainjow/mustache.hpp>
#include <map>
#include <stdexcept>

#include "lib/base/embedded.h"
#include "lib/base/text.h"

namespace flr::web {
namespace {

namespace mustache = kainjow::mustache;

// Long markup is kept from the library, which would copy it many times. A mark takes its place that
// no user's text can hold, since control characters are escaped there.
constexpr char kAsideMark = '\x01';
using SetAside = std::vector<std::string_view>;

struct TemplateData {
  SetAside& aside;

  [[nodiscard]] mustache::data of_field(const nymph::Field& field) const {
    constexpr std::size_t kLongMarkup = 1024;
    const auto* text = std::get_if<std::string>(&field.value.variant());
    if (text == nullptr || text->size() < kLongMarkup || !field.key.ends_with("_html")) {
      return std::visit(*this, field.value.variant());
    }
    aside.push_back(*text);
    return fmt::format("{0}{1}{0}", kAsideMark, aside.size() - 1);
  }
  mustache::data operator()(std::monostate /*null*/) const { return false; }
  mustache::data operator()(bool flag) const { return flag; }

  mustache::data operator()(const std::string& text) const {
    return text.empty() ? mustache::data(false) : mustache::data(printable_lines(text));
  }

  mustache::data operator()(const nymph::Array& items) const {
    mustache::data list(mustache::data::type::list);
    for (const nymph::Value& item : items) {
      list.push_back(std::visit(*this, item.variant()));
    }
    return list;
  }

  mustache::data operator()(const nymph::Struct& record) const {
    mustache::data object;
    for (const nymph::Field& field : record.fields()) {
      object.set(field.key, of_field(field));
      if (field.value.type() == nymph::Type::kArray) {
        object.set("has_" + field.key, !field.value.as<nymph::Array>().empty());
      }
    }
    return object;
  }

  template <typename Number>
  mustache::data operator()(Number number) const {
    return number == 0 ? mustache::data(false) : mustache::data(std::to_string(number));
  }
};

// With each {{>NAME}} filled in now, since the library would parse it anew at each use.
std::string template_text(std::string_view name) {
  std::string text(embedded_files().at(fmt::format("fcgi/templates/{}.html", name)));
  for (std::size_t start = 0; (start = text.find("{{>", start)) != std::string::npos;) {
    const std::size_t end = text.find("}}", start);
    text.replace(start, end + 2 - start,
                 trim(template_text("parts/" + text.substr(start + 3, end - start - 3))));
  }
  return text;
}

// Rendering writes to the template, so each thread parses its own.
mustache::mustache& template_named(std::string_view name) {
  thread_local std::map<std::string, mustache::mustache, std::less<>> parsed;
  auto found = parsed.find(name);
  if (found == parsed.end()) {
    found = parsed.emplace(name, template_text(name)).first;
  }
  if (!found->second.is_valid()) {
    throw std::logic_error(found->second.error_message());
  }
  return found->second;
}

}  // namespace

std::string render_page(std::string_view name, const nymph::Struct& data) {
  SetAside aside;
  mustache::data values = TemplateData{aside}(data);
  values.set("content_html", template_named(name).render(values));
  const std::string framed = template_named("frame").render(values);

  std::string page;
  bool is_mark = false;
  for (const std::string_view piece : split(framed, kAsideMark)) {
    page += std::exchange(is_mark, !is_mark) ? aside.at(parse_number(piece).value()) : piece;
  }
  return page;
}

}  // namespace flr::web
