// What the server does to its collections without being called. Each function returns its thread,
// which works until it is destroyed, and logs its failures.
#pragma once

#include <chrono>
#include <thread>

#include "flr-server/service/site.h"

namespace flr::server {

// Packs content as soon as a pack can be filled, and the rest within a minute.
std::jthread start_packing(Site& site);

// Applies the rules of retention an hour after the start at the latest, and then once in each
// interval.
std::jthread start_retention(Site& site, std::chrono::seconds interval);

}  // namespace flr::server
