// Kills the program just before its Nth rename, where N is in KILL_AT_RENAME.
#include <dlfcn.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" int renameat(int from_folder, const char* from, int to_folder, const char* to) {
  static std::atomic<long> left = std::atol(std::getenv("KILL_AT_RENAME"));
  if (--left == 0) {
    std::raise(SIGKILL);
  }
  const auto real = reinterpret_cast<decltype(&renameat)>(dlsym(RTLD_NEXT, "renameat"));
  return real(from_folder, from, to_folder, to);
}
