// The JSON library's header is slow to compile, so only this file includes it.

#include <nlohmann/json.hpp>

#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr {
namespace {

struct JsonConverter {
  nlohmann::json operator()(std::monostate /*null*/) const { return nullptr; }
  nlohmann::json operator()(const std::string& text) const { return escape_invalid(text); }

  nlohmann::json operator()(const nymph::Array& items) const {
    auto array = nlohmann::json::array();
    for (const nymph::Value& item : items) {
      array.push_back(std::visit(*this, item.variant()));
    }
    return array;
  }

  nlohmann::json operator()(const nymph::Struct& record) const {
    auto object = nlohmann::json::object();
    for (const nymph::Field& field : record.fields()) {
      object[field.key] = std::visit(*this, field.value.variant());
    }
    return object;
  }

  template <typename Number>
  nlohmann::json operator()(Number number) const {
    return number;
  }
};

}  // namespace

std::string to_json(const nymph::Value& value) {
  constexpr bool kOnlyAscii = true;
  return std::visit(JsonConverter(), value.variant()).dump(-1, ' ', kOnlyAscii);
}

std::map<std::string, std::string, std::less<>> fields_from_json(std::string_view json) {
  const auto object = nlohmann::json::parse(json, nullptr, false);
  if (!object.is_object() || !std::ranges::all_of(object, &nlohmann::json::is_primitive)) {
    throw Error(Code::kInvalid, "the body is not a JSON object of strings, numbers and booleans",
                "", "correct it");
  }
  std::map<std::string, std::string, std::less<>> fields;
  for (const auto& [name, value] : object.items()) {
    fields[name] =
        value.is_string() ? value.get<std::string>() : (value.is_null() ? "" : value.dump());
  }
  return fields;
}

}  // namespace flr
