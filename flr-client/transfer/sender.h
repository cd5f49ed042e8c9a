// Gives the server those of some objects that it lacks.
#pragma once

#include <span>

#include "flr-client/workcopy/originals.h"
#include "lib/api/session.h"

namespace flr::client {

struct Outgoing {
  Id id;
  std::string_view bytes;
  Id previous;  // An earlier version, as a base for a delta.
  bool keep_original = false;
};

// They are on the server's disk when this returns. Threads: any.
void send_objects(const api::Session& session, Originals& originals,
                  std::span<const Outgoing> objects);

// How many transfers to have under way: enough to keep every core busy while some of them wait
// for the network, and few enough to bound memory.
std::size_t transfer_threads();

}  // namespace flr::client
