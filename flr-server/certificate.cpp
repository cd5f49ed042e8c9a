#include "flr-server/certificate.h"

#include <openssl/pem.h>
#include <openssl/x509.h>

#include <functional>
#include <memory>

#include "lib/base/error.h"
#include "lib/base/file.h"

namespace flr::server {
namespace {

void expect_success(bool succeeded) {
  if (!succeeded) {
    throw Error(Code::kFailed, "cannot make a certificate", "OpenSSL refused",
                "check this machine's OpenSSL configuration");
  }
}

std::string as_pem(const std::function<int(BIO*)>& write) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> memory(BIO_new(BIO_s_mem()), &BIO_free);
  expect_success(memory && write(memory.get()) == 1);
  char* bytes = nullptr;
  const long size = BIO_get_mem_data(memory.get(), &bytes);
  return {bytes, static_cast<std::size_t>(size)};
}

}  // namespace

void ensure_certificate(const std::filesystem::path& certificate,
                        const std::filesystem::path& key) {
  if (std::filesystem::exists(certificate)) {
    return;
  }
  constexpr long kDay = 24 * 60 * 60;
  constexpr int kDaysValid = 100 * 365;
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> pair(EVP_EC_gen("P-256"),
                                                                 &EVP_PKEY_free);
  const std::unique_ptr<X509, decltype(&X509_free)> made(X509_new(), &X509_free);
  expect_success(pair && made);

  X509_NAME* name = X509_get_subject_name(made.get());
  X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                             reinterpret_cast<const unsigned char*>("flr-server"), -1, -1, 0);
  X509_set_issuer_name(made.get(), name);
  ASN1_INTEGER_set(X509_get_serialNumber(made.get()), 1);
  X509_gmtime_adj(X509_getm_notBefore(made.get()), -kDay);
  X509_time_adj_ex(X509_getm_notAfter(made.get()), kDaysValid, 0, nullptr);
  X509_set_pubkey(made.get(), pair.get());
  expect_success(X509_sign(made.get(), pair.get(), EVP_sha256()) > 0);

  // The key first, so that a certificate never exists without it.
  const auto write_key = [&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, pair.get(), nullptr, nullptr, 0, nullptr, nullptr);
  };
  replace_file(key, as_pem(write_key), S_IRUSR | S_IWUSR);
  replace_file(certificate, as_pem([&](BIO* out) { return PEM_write_bio_X509(out, made.get()); }));
}

}  // namespace flr::server
