// The names of the socket layer that NymphRPC's own interface uses. lib/os/socket.h describes them.
#pragma once

#include "lib/os/socket.h"

namespace nymph {

using net::Address;
using net::is_loopback;
using net::kLocalPeer;
using net::Progress;
using net::Socket;
using net::WaitFor;

}  // namespace nymph
