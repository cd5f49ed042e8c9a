// One program holds all fuzz targets. The environment variable FUZZ_TARGET picks one.
#include <cstdint>
#include <map>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace flr::fuzz;
  static const std::map<std::string_view, void (*)(std::string_view)> targets = {
      {"frames", frames},
      {"objects", objects},
      {"stream", stream},
      {"scanner", scanner},
      {"requests", requests}};
  static const auto target = targets.at(std::getenv("FUZZ_TARGET"));
  target({reinterpret_cast<const char*>(data), size});
  return 0;
}
