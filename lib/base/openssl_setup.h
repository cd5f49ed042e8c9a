// For a program whose threads may still be running, or ending, when it exits.
#pragma once

namespace flr {

// Keeps OpenSSL from freeing its state at exit, which such a thread could still be using. Call it
// before anything is hashed or encrypted.
void keep_openssl_until_the_end();

}  // namespace flr
