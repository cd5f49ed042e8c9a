// Requests to a bucket that speaks Amazon's S3 protocol: signed, several at once, and repeated
// where Amazon's documentation says to. Threads: any.
#pragma once

#include <curl/curl.h>

#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/base/error.h"
#include "lib/base/pool.h"

namespace flr::server {

struct BucketSettings {
  std::string url;     // Of the bucket, in path style, without a slash at its end.
  std::string prefix;  // Put before every name. Empty, or ending in a slash.
  std::string region = "us-east-1";
  std::string access_key;
  std::string secret_key;
  std::filesystem::path ca;  // Empty for the system's authorities.
};

struct S3Request {
  std::string method = "GET";
  // What follows the bucket's URL, escaped. libcurl signs a query as it is, so its keys must be
  // sorted.
  std::string target;
  std::string range;  // As in "0-99".
  std::string_view body;

  // The answer.
  long status = 0;
  std::string answer;
  std::string version;  // Set by a bucket that keeps versions.

  [[nodiscard]] bool has_succeeded() const { return status / 100 == 2; }
  // Such as NoSuchKey. It says more than the status does.
  [[nodiscard]] std::string error_code() const;
  // The answer as an error for users.
  [[nodiscard]] Error failure() const;
};

// The texts of all elements of that name. Empty unless `xml` is well formed.
std::vector<std::string> xml_texts(std::string_view xml, std::string_view element);

class S3Client {
 public:
  explicit S3Client(BucketSettings settings);

  // Gives every request an answer that is not worth a further try. Throws kBusy if there is none
  // before a client of FLR would give up, and kNoSpace if the bucket is full.
  void perform(std::span<S3Request> requests);

 private:
  struct Connections {
    std::unique_ptr<CURLM, decltype(&curl_multi_cleanup)> multi{curl_multi_init(),
                                                                curl_multi_cleanup};
  };

  void perform_with_retries(std::span<S3Request> requests);
  // Runs these side by side. Leaves those in `pending` that should be tried again, and says why.
  std::string try_once(std::vector<S3Request*>& pending);

  const BucketSettings settings_;
  Pool<Connections> connections_;
  // While the bucket fails, only the holder of this mutex waits for it, so that the server's other
  // workers stay free for calls that need no content.
  std::atomic<bool> is_failing_ = false;
  std::timed_mutex probe_mutex_;
};

}  // namespace flr::server
