#include "flr-server/transfer.h"

#include <tuple>

#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {

void start_curl() {
  [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
}

Transfer::Transfer(const std::string& url, const char* protocols, long seconds)
    : handle_(curl_easy_init(), curl_easy_cleanup) {
  const curl_write_callback drop = [](char* /*bytes*/, std::size_t size, std::size_t count,
                                      void* /*state*/) { return size * count; };
  set(CURLOPT_URL, url.c_str());
  set(CURLOPT_PROTOCOLS_STR, protocols);
  set(CURLOPT_PROXY, "");
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_TIMEOUT, seconds);
  set(CURLOPT_WRITEFUNCTION, drop);
  set(CURLOPT_ERRORBUFFER, error_.data());
}

void Transfer::require_success(CURLcode result) {
  if (result != CURLE_OK) {
    throw Error(Code::kFailed, "cannot prepare a transfer", curl_easy_strerror(result));
  }
}

void Transfer::append(CURLoption option, List& list, const std::string& line) {
  curl_slist* longer = curl_slist_append(list.get(), line.c_str());
  if (longer == nullptr) {
    throw std::bad_alloc();
  }
  std::ignore = list.release();
  list.reset(longer);
  set(option, longer);
}

long Transfer::status() const {
  long status = 0;
  curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &status);
  return status;
}

std::string Transfer::failure(CURLcode result) const {
  return printable(trim(error_[0] != '\0' ? error_.data() : curl_easy_strerror(result)));
}

}  // namespace flr::server
