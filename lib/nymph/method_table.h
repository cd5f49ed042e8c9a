// The methods that a server offers, as `nymphsync` lists them. A method's id is its position.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/nymph/value.h"

namespace nymph {

struct Signature {
  std::string name;
  std::vector<Type> parameters;
  Type result = Type::kNull;

  bool operator==(const Signature&) const = default;
};

using MethodTable = std::vector<Signature>;

// Method 0 of every server. It returns the encoded method table.
inline constexpr std::string_view kSyncMethod = "nymphsync";

std::string encode_table(const MethodTable& table);

// Throws ProtocolError if the table is malformed.
MethodTable decode_table(std::string_view bytes);

// Throws Exception(kBadArguments) unless the number of arguments and their top-level types match
// the signature exactly.
void check_arguments(const Signature& signature, const Array& arguments);

}  // namespace nymph
