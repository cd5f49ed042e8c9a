// What libFuzzer feeds. Each target may refuse its input with its usual error, and must not crash,
// hang, or break what it promises about its result.
#pragma once

#include <cstdlib>
#include <string_view>

namespace flr::fuzz {

void frames(std::string_view input);
void objects(std::string_view input);
void stream(std::string_view input);
void scanner(std::string_view input);
void requests(std::string_view input);

inline void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

}  // namespace flr::fuzz
