#include "lib/base/openssl_setup.h"

#include <openssl/crypto.h>

namespace flr {

void keep_openssl_until_the_end() {
  OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
}

}  // namespace flr
