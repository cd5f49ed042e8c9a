#include "flr-server/accounts/password.h"

#include <sodium.h>

#include <array>
#include <semaphore>

#include "lib/base/error.h"

namespace flr::server {
namespace {

constexpr std::size_t kArgonPasses = 3;
constexpr std::size_t kArgonMemory = 32 << 20;
constexpr std::size_t kMaxPasswordBytes = 1024;

// Permission to run one hash, until this is destroyed.
class HashingSlot {
 public:
  HashingSlot() {
    // Waiting longer would tie up the workers that other calls need.
    if (sodium_init() < 0 || !slots().try_acquire_for(std::chrono::seconds(2))) {
      throw Error(Code::kBusy, "cannot check a password now", "too many logins are under way",
                  "try again in a moment");
    }
  }
  HashingSlot(const HashingSlot&) = delete;
  ~HashingSlot() { slots().release(); }

 private:
  static std::counting_semaphore<>& slots() {
    static std::counting_semaphore<> free_slots(2);
    return free_slots;
  }
};

}  // namespace

std::string hash_password(const std::string& password) {
  if (password.empty() || password.size() > kMaxPasswordBytes) {
    throw Error(Code::kInvalid, "cannot use that password", "a password has 1 to 1024 bytes",
                "choose another");
  }
  const HashingSlot slot;
  std::array<char, crypto_pwhash_argon2id_STRBYTES> hash{};
  if (crypto_pwhash_argon2id_str(hash.data(), password.data(), password.size(), kArgonPasses,
                                 kArgonMemory) != 0) {
    throw Error(Code::kBusy, "cannot hash a password", "the server is out of memory",
                "try again later");
  }
  return hash.data();
}

bool password_matches(const std::optional<std::string>& hash, const std::string& password) {
  if (!hash) {
    hash_password("only to take the time");
    return false;
  }
  const HashingSlot slot;
  return crypto_pwhash_str_verify(hash->c_str(), password.data(), password.size()) == 0;
}

}  // namespace flr::server
