#include "flr-server/storage/s3_client.h"

#include <expat.h>
#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <list>
#include <thread>

#include "flr-server/storage/pack_store.h"
#include "flr-server/timed_lock.h"
#include "flr-server/transfer.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/content/id.h"
#include "lib/os/machine.h"

namespace flr::server {
namespace {

constexpr long kMaxSilentSeconds = 5;

// Some stores check only this sum of an upload, and a bucket with Object Lock demands it.
std::string content_md5(std::string_view body) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned int length = 0;
  EVP_Digest(body.data(), body.size(), digest.data(), &length, EVP_md5(), nullptr);
  std::array<unsigned char, std::size_t{2} * EVP_MAX_MD_SIZE> text{};
  return {text.begin(),
          text.begin() + EVP_EncodeBlock(text.data(), digest.data(), static_cast<int>(length))};
}

// One try of a request, for as long as it is part of a multi handle.
class Attempt {
 public:
  Attempt(const BucketSettings& settings, S3Request& wanted, CURLM* multi)
      : request(wanted),
        transfer(settings.url + wanted.target, "http,https", wanted.range.empty() ? 600 : 20),
        multi_(multi) {
    request.answer.clear();
    const curl_write_callback keep = [](char* bytes, std::size_t /*one*/, std::size_t count,
                                        void* answer) {
      auto& text = *static_cast<std::string*>(answer);
      text.append(bytes, count);
      return text.size() <= 2 * kPackBytes ? count : 0;
    };
    transfer.set(CURLOPT_WRITEFUNCTION, keep);
    transfer.set(CURLOPT_WRITEDATA, &request.answer);
    transfer.set(CURLOPT_BUFFERSIZE, 256L << 10);
    transfer.set(CURLOPT_CONNECTTIMEOUT, kMaxSilentSeconds);
    transfer.set(CURLOPT_LOW_SPEED_LIMIT, 1024L);
    // A store may take a while to sync an upload before it answers.
    transfer.set(CURLOPT_LOW_SPEED_TIME,
                 request.body.empty() ? kMaxSilentSeconds : 3 * kMaxSilentSeconds);
    if (!settings.ca.empty()) {
      transfer.set(CURLOPT_CAINFO, settings.ca.c_str());
    }
    describe();
    sign(settings);
    curl_multi_add_handle(multi_, transfer.handle());
  }
  Attempt(const Attempt&) = delete;
  ~Attempt() { curl_multi_remove_handle(multi_, transfer.handle()); }

  // Takes the answer. Returns why to try again, or nothing.
  std::string finish(CURLcode result) {
    if (result != CURLE_OK) {
      return "its bucket does not answer in time: " + transfer.failure(result);
    }
    request.status = transfer.status();
    curl_header* version = nullptr;
    if (curl_easy_header(transfer.handle(), "x-amz-version-id", 0, CURLH_HEADER, -1, &version) ==
        CURLHE_OK) {
      request.version = version->value;
    }
    if (request.has_succeeded()) {
      return "";
    }
    const Error failure = request.failure();
    if (failure.code() == Code::kNoSpace) {
      throw Error(failure);
    }
    const bool may_pass =
        request.status >= 500 || request.status == 429 ||
        is_one_of(request.error_code(), {"RequestTimeout", "BadDigest", "OperationAborted"});
    return may_pass ? failure.cause() : "";
  }

  S3Request& request;
  Transfer transfer;

 private:
  void describe() {
    if (request.method == "HEAD") {
      transfer.set(CURLOPT_NOBODY, 1L);
    } else {
      transfer.set(CURLOPT_CUSTOMREQUEST, request.method.c_str());
    }
    if (!request.range.empty()) {
      transfer.set(CURLOPT_RANGE, request.range.c_str());
    }
    if (!request.body.empty()) {
      transfer.set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body.size()));
      transfer.set(CURLOPT_POSTFIELDS, request.body.data());
      transfer.add_header("Content-Type: application/octet-stream");
      transfer.add_header("Content-MD5: " + content_md5(request.body));
    }
  }

  void sign(const BucketSettings& settings) {
    transfer.add_header("x-amz-content-sha256: " + to_hex(sha256(request.body)));
    transfer.set(CURLOPT_AWS_SIGV4, fmt::format("aws:amz:{}:s3", settings.region).c_str());
    transfer.set(CURLOPT_USERNAME, settings.access_key.c_str());
    transfer.set(CURLOPT_PASSWORD, settings.secret_key.c_str());
  }

  CURLM* const multi_;
};

}  // namespace

std::vector<std::string> xml_texts(std::string_view xml, std::string_view element) {
  struct Search {
    std::string_view element;
    std::vector<std::string> texts;
    bool is_inside = false;
  } search{element};
  const std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser(
      XML_ParserCreate(nullptr), XML_ParserFree);
  XML_SetUserData(parser.get(), &search);
  XML_SetElementHandler(
      parser.get(),
      [](void* state, const char* name, const char** /*attributes*/) {
        auto& own = *static_cast<Search*>(state);
        own.is_inside = name == own.element;
        own.texts.resize(own.texts.size() + (own.is_inside ? 1 : 0));
      },
      [](void* state, const char* /*name*/) { static_cast<Search*>(state)->is_inside = false; });
  XML_SetCharacterDataHandler(parser.get(), [](void* state, const char* text, int length) {
    if (auto& own = *static_cast<Search*>(state); own.is_inside) {
      own.texts.back().append(text, length);
    }
  });
  const bool is_whole =
      XML_Parse(parser.get(), xml.data(), static_cast<int>(xml.size()), 1) == XML_STATUS_OK;
  return is_whole ? search.texts : std::vector<std::string>();
}

std::string S3Request::error_code() const {
  return has_succeeded() ? "" : fmt::to_string(fmt::join(xml_texts(answer, "Code"), ""));
}

Error S3Request::failure() const {
  constexpr long kInsufficientStorage = 507;
  const std::string code = error_code();
  const std::string cause =
      printable(trim(fmt::format("its bucket answers {} {} {:.200}", status, code,
                                 fmt::to_string(fmt::join(xml_texts(answer, "Message"), "")))));
  if (status == kInsufficientStorage || code.find("Quota") != std::string::npos) {
    return {Code::kNoSpace, "the server has no space left for packs", cause,
            "nothing is lost; ask its admin to make room in the bucket"};
  }
  return storage_failure(cause);
}

S3Client::S3Client(BucketSettings settings)
    : settings_(std::move(settings)), connections_([] { return std::make_unique<Connections>(); }) {
  start_curl();
}

std::string S3Client::try_once(std::vector<S3Request*>& pending) {
  constexpr std::size_t kMaxAtOnce = 16;
  const auto connections = connections_.borrow();
  CURLM* const multi = connections->multi.get();
  curl_multi_setopt(multi, CURLMOPT_MAXCONNECTS, static_cast<long>(kMaxAtOnce));
  std::list<Attempt> running;
  std::vector<S3Request*> failed;
  std::string cause;
  while (true) {
    // After a failure nothing new starts, which is also what an answer of SlowDown asks for.
    for (; cause.empty() && !pending.empty() && running.size() < kMaxAtOnce; pending.pop_back()) {
      running.emplace_back(settings_, *pending.back(), multi);
    }
    if (running.empty()) {
      pending.insert(pending.end(), failed.begin(), failed.end());
      return cause;
    }
    int count = 0;
    if (curl_multi_poll(multi, nullptr, 0, 1000, nullptr) != CURLM_OK ||
        curl_multi_perform(multi, &count) != CURLM_OK) {
      throw storage_failure("libcurl has failed");
    }
    while (const CURLMsg* ended = curl_multi_info_read(multi, &count)) {
      const auto attempt = std::ranges::find(
          running, ended->easy_handle, [](const Attempt& each) { return each.transfer.handle(); });
      if (std::string why = attempt->finish(ended->data.result); !why.empty()) {
        cause = std::move(why);
        failed.push_back(&attempt->request);
      }
      running.erase(attempt);
    }
  }
}

void S3Client::perform_with_retries(std::span<S3Request> requests) {
  using namespace std::chrono_literals;
  std::vector<S3Request*> pending;
  for (S3Request& request : requests) {
    pending.push_back(&request);
  }
  const auto last_start = std::chrono::steady_clock::now() + 8s;
  for (std::chrono::milliseconds pause = 100ms;; pause *= 2) {
    const std::size_t before = pending.size();
    const std::string cause = try_once(pending);
    if (pending.empty()) {
      return;
    }
    // As long as some requests pass, the bucket is only asking for a slower pace.
    pause = pending.size() < before ? 100ms : pause;
    if (pause > 800ms || std::chrono::steady_clock::now() > last_start) {
      throw storage_failure(cause);
    }
    // A random part keeps the server's threads from coming back together.
    std::this_thread::sleep_for(pause / 2 +
                                pause * static_cast<unsigned char>(random_bytes(1)[0]) / 512);
  }
}

void S3Client::perform(std::span<S3Request> requests) {
  std::unique_lock<std::timed_mutex> probing;
  if (is_failing_) {
    probing = lock_within(probe_mutex_, std::chrono::seconds(1));
    if (!probing && is_failing_) {
      throw storage_failure("its bucket does not answer in time");
    }
  }
  if (probing && !is_failing_) {
    probing.unlock();
  }
  try {
    perform_with_retries(requests);
    is_failing_ = false;
  } catch (const Error& error) {
    is_failing_ = error.code() == Code::kBusy;
    throw;
  }
}

}  // namespace flr::server
