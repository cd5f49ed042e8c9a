#include "flr-server/storage/bucket_store.h"

#include <fmt/format.h>

#include "lib/base/text.h"
#include "lib/remote/url.h"

namespace flr::server {
namespace {

// A missing bucket is a 404 too, and must not pass for lost content.
std::optional<std::string> content_of(S3Request& request) {
  if (request.has_succeeded()) {
    return std::move(request.answer);
  }
  if (is_one_of(request.error_code(), {"NoSuchKey", "InvalidRange"})) {
    return std::nullopt;
  }
  throw request.failure();
}

}  // namespace

S3Request BucketStore::performed(S3Request request) {
  client_.perform({&request, 1});
  return request;
}

S3Request BucketStore::completed(S3Request request) {
  request = performed(std::move(request));
  if (!request.has_succeeded()) {
    throw request.failure();
  }
  return request;
}

void BucketStore::put(const std::string& name, std::string_view bytes) {
  completed({.method = "PUT", .target = target_of(name), .body = bytes});
}

std::optional<std::string> BucketStore::get(const std::string& name) {
  S3Request request = performed({.target = target_of(name)});
  return content_of(request);
}

std::vector<std::optional<std::string>> BucketStore::get_ranges(std::span<const PackRange> ranges) {
  constexpr long kWholeFile = 200;
  std::vector<S3Request> requests;
  for (const PackRange& range : ranges) {
    requests.push_back(
        {.target = target_of(range.pack),
         .range = fmt::format("{}-{}", range.start, range.start + range.length - 1)});
    requests.back().answer.reserve(range.length);
  }
  client_.perform(requests);
  std::vector<std::optional<std::string>> found;
  for (std::size_t i = 0; i < ranges.size(); ++i) {
    // HTTP lets a server ignore the range.
    if (requests[i].status == kWholeFile) {
      requests[i].answer.erase(0, ranges[i].start);
    }
    found.push_back(content_of(requests[i]));
  }
  return found;
}

// An answer has at most 1,000 names, and may have fewer although more follow.
std::vector<std::string> BucketStore::list(const std::string& prefix) {
  std::vector<std::string> names;
  for (std::string place;;) {
    const std::string answer =
        completed({.target = fmt::format("?{}list-type=2&prefix={}", place,
                                         remote::url_escape(prefix_ + prefix))})
            .answer;
    for (const std::string& key : xml_texts(answer, "Key")) {
      if (key.starts_with(prefix_ + prefix)) {
        names.push_back(key.substr(prefix_.size()));
      }
    }
    if (xml_texts(answer, "IsTruncated") == std::vector<std::string>{"false"}) {
      return names;
    }
    const std::vector<std::string> token = xml_texts(answer, "NextContinuationToken");
    if (token.empty()) {
      throw storage_failure("its bucket's list of files cannot be understood");
    }
    place = fmt::format("continuation-token={}&", remote::url_escape(token[0]));
  }
}

// In a bucket that keeps versions, a deletion that names none would only hide the file. An upload
// that was repeated has left several.
void BucketStore::remove(const std::string& name) {
  constexpr int kMaxVersions = 20;
  constexpr long kNotFound = 404;
  for (int count = 0; count < kMaxVersions; ++count) {
    const S3Request newest = performed({.method = "HEAD", .target = target_of(name)});
    if (newest.status == kNotFound) {
      return;
    }
    if (!newest.has_succeeded()) {
      throw newest.failure();
    }
    const std::string query =
        newest.version.empty() ? "" : "?versionId=" + remote::url_escape(newest.version);
    completed({.method = "DELETE", .target = target_of(name) + query});
    if (query.empty()) {
      return;
    }
  }
  throw storage_failure("its bucket keeps a pack that has been deleted");
}

}  // namespace flr::server
