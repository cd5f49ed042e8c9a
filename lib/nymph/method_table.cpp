#include "lib/nymph/method_table.h"

#include "lib/nymph/wire.h"

namespace nymph {
namespace {

constexpr std::string_view kTableMark = "METHODS";
constexpr std::string_view kMethodMark = "METHOD";

void expect_mark(wire::Cursor& in, std::string_view mark) {
  if (in.take(mark.size()) != mark) {
    throw ProtocolError("the method table is malformed");
  }
}

Type read_type(wire::Cursor& in) {
  const auto type = in.get<Type>();
  if (type > Type::kAny) {
    throw ProtocolError("the method table names an unknown type");
  }
  return type;
}

}  // namespace

std::string encode_table(const MethodTable& table) {
  std::string out(kTableMark);
  wire::put(out, static_cast<std::uint32_t>(table.size()));
  std::uint32_t id = 0;
  for (const Signature& method : table) {
    out += kMethodMark;
    wire::put(out, id++);
    wire::put(out, static_cast<std::uint8_t>(method.name.size()));
    out += method.name;
    wire::put(out, static_cast<std::uint8_t>(method.parameters.size()));
    for (const Type parameter : method.parameters) {
      wire::put(out, parameter);
    }
    wire::put(out, method.result);
  }
  return out;
}

MethodTable decode_table(std::string_view bytes) {
  wire::Cursor in(bytes);
  expect_mark(in, kTableMark);
  const auto count = in.get<std::uint32_t>();
  MethodTable table;
  for (std::uint32_t id = 0; id < count; ++id) {
    expect_mark(in, kMethodMark);
    if (in.get<std::uint32_t>() != id) {
      throw ProtocolError("the method table is out of order");
    }
    Signature& method = table.emplace_back();
    method.name = in.take(in.get<std::uint8_t>());
    method.parameters.resize(in.get<std::uint8_t>());
    for (Type& parameter : method.parameters) {
      parameter = read_type(in);
    }
    method.result = read_type(in);
  }
  return table;
}

void check_arguments(const Signature& signature, const Array& arguments) {
  const std::size_t count = signature.parameters.size();
  if (arguments.size() != count) {
    throw Exception(kBadArguments, signature.name + " takes " + std::to_string(count) +
                                       " arguments, not " + std::to_string(arguments.size()));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Type wanted = signature.parameters[i];
    if (wanted != Type::kAny && wanted != arguments[i].type()) {
      throw Exception(kBadArguments, "argument " + std::to_string(i + 1) + " of " + signature.name +
                                         " must be " + std::string(type_name(wanted)) + ", not " +
                                         std::string(type_name(arguments[i].type())));
    }
  }
}

}  // namespace nymph
