#include "lib/content/id.h"

// OpenSSL's newer EVP interface loads its configuration and providers first, which costs every
// command about 2 ms. These calls run the same code without that.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

#include "lib/base/bytes.h"
#include "lib/base/error.h"

namespace flr {
namespace {

void hash_into(std::string_view bytes, char* digest) {
  SHA256_CTX state;
  SHA256_Init(&state);
  SHA256_Update(&state, bytes.data(), bytes.size());
  SHA256_Final(reinterpret_cast<unsigned char*>(digest), &state);
}

}  // namespace

Id Id::of(ObjectKind kind, std::string_view content) {
  Id id;
  id.bytes_[0] = static_cast<char>(kind);
  hash_into(content, &id.bytes_[1]);
  return id;
}

Id Id::from_bytes(std::string_view bytes) {
  Id id;
  bytes.copy(id.bytes_.data(), kSize);
  if (bytes.size() != kSize || !id || id.kind() > ObjectKind::kRevision) {
    throw Error(Code::kCorrupt, "an id is malformed");
  }
  return id;
}

std::string Id::hex() const {
  return to_hex(digest());
}

std::string sha256(std::string_view bytes) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  hash_into(bytes, digest.data());
  return digest;
}

Sha256::Sha256() : state_(std::make_shared<SHA256_CTX>()) {
  SHA256_Init(state_.get());
}

void Sha256::add(std::string_view bytes) {
  SHA256_Update(state_.get(), bytes.data(), bytes.size());
}

std::string Sha256::finish() {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256_Final(reinterpret_cast<unsigned char*>(digest.data()), state_.get());
  return digest;
}

}  // namespace flr
