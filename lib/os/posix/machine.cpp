#include "lib/os/machine.h"

#include <sched.h>
#include <sys/random.h>
#include <sys/utsname.h>

#include "lib/os/posix/native.h"

namespace flr {

std::string host_name() {
  utsname machine{};
  uname(&machine);
  return machine.nodename;
}

std::string boot_id() {
  return read_small_file("/proc/sys/kernel/random/boot_id").value_or("");
}

std::size_t core_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  if (getentropy(bytes.data(), count) != 0) {
    throw os_error("read", "the system's random numbers");
  }
  return bytes;
}

}  // namespace flr
