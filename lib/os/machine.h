// Facts about this computer, and its source of random numbers.
#pragma once

#include <cstddef>
#include <string>

namespace flr {

std::string host_name();

// Differs each time that the machine starts.
std::string boot_id();

// The number of cores that this process may use.
std::size_t core_count();

// Up to 256 bytes that are good enough for secrets.
std::string random_bytes(std::size_t count);

}  // namespace flr
