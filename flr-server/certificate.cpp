#include "flr-server/certificate.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <algorithm>
#include <functional>
#include <memory>

#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/os/file.h"
#include "lib/os/machine.h"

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

bool is_ip_address(const std::string& host) {
  in6_addr address{};
  return inet_pton(AF_INET, host.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &address) == 1;
}

bool is_host(const std::string& host) {
  constexpr std::size_t kMaxHostBytes = 253;
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || is_one_of(static_cast<char>(c), ".-_");
  };
  return is_ip_address(host) ||
         (!host.empty() && host.size() <= kMaxHostBytes && std::ranges::all_of(host, is_allowed));
}

using PrivateKey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;

PrivateKey read_or_make_key(const std::filesystem::path& file) {
  if (const std::optional<std::string> pem = read_small_file(file)) {
    const std::unique_ptr<BIO, decltype(&BIO_free)> in(BIO_new_mem_buf(pem->c_str(), -1),
                                                       &BIO_free);
    const auto no_password = [](char*, int, int, void*) { return 0; };
    PrivateKey key(PEM_read_bio_PrivateKey(in.get(), nullptr, no_password, nullptr),
                   &EVP_PKEY_free);
    if (!key) {
      throw Error(Code::kInvalid, "cannot use the key " + quote(file.string()),
                  "it is not a PEM key without a password", "move it away to have a new one made");
    }
    return key;
  }
  PrivateKey key(EVP_EC_gen("P-256"), &EVP_PKEY_free);
  expect_success(key != nullptr);
  const auto write_key = [&](BIO* out) {
    return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
  };
  replace_file(file, as_pem(write_key), Readers::kOwnerOnly);
  return key;
}

// Browsers refuse a certificate that has the issuer and serial number of another that they know.
void give_unique_identity(X509* certificate) {
  const std::string title = "flr-server " + to_hex(random_bytes(8));
  X509_NAME* name = X509_get_subject_name(certificate);
  expect_success(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                            reinterpret_cast<const unsigned char*>(title.c_str()),
                                            -1, -1, 0) == 1);
  expect_success(X509_set_issuer_name(certificate, name) == 1);

  constexpr int kSerialBits = 127;
  const std::unique_ptr<BIGNUM, decltype(&BN_free)> serial(BN_new(), &BN_free);
  expect_success(serial &&
                 BN_rand(serial.get(), kSerialBits, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY) == 1);
  expect_success(BN_to_ASN1_INTEGER(serial.get(), X509_get_serialNumber(certificate)) != nullptr);
}

// `value` is written as in OpenSSL's configuration files.
void add_extension(X509* certificate, int kind, const std::string& value) {
  X509V3_CTX context{};
  X509V3_set_ctx(&context, certificate, certificate, nullptr, nullptr, 0);
  const std::unique_ptr<X509_EXTENSION, decltype(&X509_EXTENSION_free)> extension(
      X509V3_EXT_conf_nid(nullptr, &context, kind, value.c_str()), &X509_EXTENSION_free);
  expect_success(extension && X509_add_ext(certificate, extension.get(), -1) == 1);
}

std::string alternative_names(const std::vector<std::string>& hosts) {
  std::vector<std::string> names;
  names.reserve(hosts.size());
  for (const std::string& host : hosts) {
    check_host(host);
    names.push_back((is_ip_address(host) ? "IP:" : "DNS:") + host);
  }
  return fmt::to_string(fmt::join(names, ","));
}

}  // namespace

std::vector<std::string> default_hosts(const Config& config) {
  std::vector<std::string> hosts = {"localhost", "127.0.0.1", "::1"};
  for (const std::string& host : {host_name(), config.listen.host, config.web_host}) {
    const bool is_any_address = host == "0.0.0.0" || host == "::";
    if (is_host(host) && !is_any_address && std::ranges::find(hosts, host) == hosts.end()) {
      hosts.push_back(host);
    }
  }
  return hosts;
}

void check_host(const std::string& host) {
  if (!is_host(host)) {
    throw Error(Code::kUsage, quote(host) + " is neither a host's name nor an IP address", "",
                "write it without a scheme or a port, as flr.example.com or 192.0.2.7");
  }
}

void write_certificate(const Config& config, const std::vector<std::string>& hosts) {
  constexpr long kDay = 24 * 60 * 60;
  constexpr int kDaysValid = 100 * 365;
  // The key first, so that a certificate never exists without it.
  const PrivateKey key = read_or_make_key(config.key);
  const std::unique_ptr<X509, decltype(&X509_free)> made(X509_new(), &X509_free);
  expect_success(made && X509_set_version(made.get(), X509_VERSION_3) == 1);
  give_unique_identity(made.get());
  X509_gmtime_adj(X509_getm_notBefore(made.get()), -kDay);
  X509_time_adj_ex(X509_getm_notAfter(made.get()), kDaysValid, 0, nullptr);
  expect_success(X509_set_pubkey(made.get(), key.get()) == 1);

  // It is no authority, so trusting it lets its key speak for these hosts and no others.
  add_extension(made.get(), NID_basic_constraints, "critical,CA:FALSE");
  add_extension(made.get(), NID_ext_key_usage, "serverAuth");
  add_extension(made.get(), NID_subject_key_identifier, "hash");
  add_extension(made.get(), NID_subject_alt_name, alternative_names(hosts));

  // Without a digest named, OpenSSL takes the one that suits the key.
  expect_success(X509_sign(made.get(), key.get(), nullptr) > 0);
  replace_file(config.certificate,
               as_pem([&](BIO* out) { return PEM_write_bio_X509(out, made.get()); }));
}

}  // namespace flr::server
