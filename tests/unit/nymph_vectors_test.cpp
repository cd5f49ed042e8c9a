// Tests the codec on captured NymphRPC frames. Each frame of the current dialect is one test.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "lib/base/bytes.h"
#include "lib/nymph/errors.h"
#include "lib/nymph/frame_reader.h"
#include "lib/nymph/message.h"
#include "lib/nymph/method_table.h"

namespace nymph {
namespace {

using Json = nlohmann::json;

std::string unhex(const Json& text) {
  return flr::from_hex(text.get<std::string>()).value();
}

Array values_of(const Json& items);

Value value_of(const Json& tagged) {
  const Json& data = tagged.begin().value();
  const auto text = [&] { return data.get<std::string>(); };
  const auto record = [&] {
    Struct fields;
    for (const auto& field : data.items()) {
      fields.set(field.key(), value_of(field.value()));
    }
    return fields;
  };
  const std::map<std::string, std::function<Value()>> makers = {
      {"null", [] { return Value(); }},
      {"bool", [&] { return data.get<bool>(); }},
      {"u8", [&] { return data.get<std::uint8_t>(); }},
      {"i8", [&] { return data.get<std::int8_t>(); }},
      {"u16", [&] { return data.get<std::uint16_t>(); }},
      {"i16", [&] { return data.get<std::int16_t>(); }},
      {"u32", [&] { return data.get<std::uint32_t>(); }},
      {"i32", [&] { return data.get<std::int32_t>(); }},
      {"u64", [&] { return std::stoul(text()); }},
      {"i64", [&] { return std::stol(text()); }},
      {"f32", [&] { return std::strtof(text().c_str(), nullptr); }},
      {"f64", [&] { return std::strtod(text().c_str(), nullptr); }},
      {"str", text},
      {"hex", [&] { return unhex(data); }},
      {"fill", [&] { return std::string(data[1].get<std::size_t>(), unhex(data[0])[0]); }},
      {"array", [&] { return values_of(data); }},
      {"struct", record}};
  return makers.at(tagged.begin().key())();
}

Array values_of(const Json& items) {
  Array values;
  for (const Json& item : items) {
    values.push_back(value_of(item));
  }
  return values;
}

Message message_of(const Json& meaning) {
  return {.method_id = meaning["method_id"],
          .flags = meaning["flags"],
          .message_id = meaning["message_id"],
          .reply_to = meaning.value("reply_to", 0UL),
          .arguments = values_of(meaning.value("args", Json::array())),
          .result = meaning.contains("value") ? value_of(meaning["value"]) : Value(),
          .code = meaning.value("code", 0U),
          .text = meaning.value("text", meaning.value("name", ""))};
}

std::string frame_of(const Json& vector) {
  if (vector.contains("hex")) {
    return unhex(vector["hex"]);
  }
  const Json& parts = vector["parts"];
  return unhex(parts["prefix"]) + std::string(parts["count"], unhex(parts["fill"])[0]) +
         unhex(parts["suffix"]);
}

const std::map<std::string, Json>& current_vectors() {
  static const auto vectors = [] {
    std::map<std::string, Json> by_name;
    const Json all = Json::parse(std::ifstream("tests/data/nymph-vectors.json"));
    for (const Json& vector : all["vectors"]) {
      std::string name = vector["name"];
      std::ranges::replace_if(
          name, [](char c) { return std::isalnum(c) == 0; }, '_');
      if (vector["dialect"] == "current") {
        by_name.emplace(name, vector);
      }
    }
    return by_name;
  }();
  return vectors;
}

std::vector<std::string> vector_names() {
  std::vector<std::string> names;
  for (const auto& [name, vector] : current_vectors()) {
    names.push_back(name);
  }
  return names;
}

void expect_table(const Json& listed, const std::string& bytes) {
  const MethodTable table = decode_table(bytes);
  ASSERT_EQ(table.size(), listed.size());
  for (const Json& method : listed) {
    const Signature& signature = table.at(method["id"]);
    EXPECT_EQ(signature.name, method["name"].get<std::string>());
    EXPECT_EQ(signature.parameters.size(), method["params"].size());
  }
  EXPECT_EQ(encode_table(table), bytes);
}

class NymphVector : public testing::TestWithParam<std::string> {};

TEST_P(NymphVector, DecodesAndEncodes) {
  const Json& vector = current_vectors().at(GetParam());
  const std::string frame = frame_of(vector);
  if (vector["message"].is_null()) {
    EXPECT_THROW(decode(frame), ProtocolError);
    return;
  }
  // Decoded messages are compared as bytes, because NaN equals nothing.
  const std::string canonical = vector.contains("canonical") ? unhex(vector["canonical"]) : frame;
  EXPECT_EQ(encode(message_of(vector["message"])), canonical);
  EXPECT_EQ(encode(decode(frame)), canonical);
  if (vector.contains("methods")) {
    expect_table(vector["methods"], decode(frame).result.as<std::string>());
  }
}

INSTANTIATE_TEST_SUITE_P(Current, NymphVector, testing::ValuesIn(vector_names()),
                         [](const auto& info) { return info.param; });

TEST(NymphVectors, NoneIsLeftOut) {
  EXPECT_EQ(current_vectors().size(), 136);
}

TEST(NymphVectors, AreFoundInAStreamHoweverItIsSplit) {
  std::vector<std::string> frames;
  std::string stream;
  for (const auto& [name, vector] : current_vectors()) {
    if (!vector["message"].is_null()) {
      stream += frames.emplace_back(frame_of(vector));
    }
  }
  for (const std::size_t step : {1, 7, 4096, 1 << 20}) {
    FrameReader reader;
    std::vector<std::string> found;
    for (std::string_view rest = stream; !rest.empty();) {
      const std::span<char> space = reader.space();
      const std::size_t count = rest.copy(space.data(), std::min(step, space.size()));
      rest.remove_prefix(count);
      reader.filled(count);
      while (auto frame = reader.next(Limits().frame_bytes)) {
        found.push_back(std::move(*frame));
      }
    }
    EXPECT_EQ(found, frames) << step;
  }
}

}  // namespace
}  // namespace nymph
