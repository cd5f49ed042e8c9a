// One transfer by libcurl, with what mail, webhooks and buckets have in common. Threads: one at a
// time.
#pragma once

#include <curl/curl.h>

#include <array>
#include <memory>
#include <string>

namespace flr::server {

// Call this before any thread uses libcurl.
void start_curl();

class Transfer {
 public:
  // `protocols` is a list such as "http,https". It uses no proxy, follows no redirect, drops the
  // body of the answer, and gives up after `seconds`.
  Transfer(const std::string& url, const char* protocols, long seconds);
  Transfer(const Transfer&) = delete;

  [[nodiscard]] CURL* handle() const { return handle_.get(); }

  // Throws kFailed if libcurl does not take the option.
  template <typename Value>
  void set(CURLoption option, Value value) {
    require_success(curl_easy_setopt(handle_.get(), option, value));
  }

  // For an option that takes a list. Each call appends a line to it.
  void add_header(const std::string& line) { append(CURLOPT_HTTPHEADER, headers_, line); }
  void add_recipient(const std::string& address) {
    append(CURLOPT_MAIL_RCPT, recipients_, address);
  }

  // The HTTP or SMTP status of the last answer, or 0.
  [[nodiscard]] long status() const;

  // Why the transfer failed with that result. It is safe to print.
  [[nodiscard]] std::string failure(CURLcode result) const;

 private:
  using List = std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)>;

  static void require_success(CURLcode result);
  void append(CURLoption option, List& list, const std::string& line);

  // The handle refers to these, so it must go first.
  std::array<char, CURL_ERROR_SIZE> error_{};
  List headers_{nullptr, curl_slist_free_all};
  List recipients_{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_;
};

}  // namespace flr::server
