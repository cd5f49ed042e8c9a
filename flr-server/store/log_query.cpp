#include "flr-server/store/log_query.h"

#include "flr-server/store/path_history.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

// The revisions that a log may show, as a function from a number to the next lower one, or 0.
std::function<std::uint64_t(std::uint64_t)> log_candidates(Store& store, const api::Log& request) {
  if (request.path.empty()) {
    return [ancestry = store.history.ancestry(request.revision)](std::uint64_t number) {
      do {
        --number;
      } while (number > 0 && !ancestry.contains(number));
      return number;
    };
  }
  auto touching = revisions_touching(store, request.revision, request.path);
  if (touching.empty()) {
    throw Error(Code::kNotFound, quote(request.path) + " has no history",
                "no revision up to this one has a file or folder of that name",
                "check the name; 'flr ls' lists what is there");
  }
  return [touching = std::move(touching)](std::uint64_t number) -> std::uint64_t {
    const auto place = touching.lower_bound(number);
    return place == touching.begin() ? 0 : *std::prev(place);
  };
}

}  // namespace

api::Log::Reply read_log(Store& store, const api::Log& request) {
  constexpr std::uint64_t kMostRevisions = 2000;
  constexpr std::size_t kMostReplyBytes = 4 << 20;
  const std::uint64_t limit =
      request.limit == 0 ? kMostRevisions : std::min(request.limit, kMostRevisions);
  const auto next_below = log_candidates(store, request);

  api::Log::Reply reply;
  std::size_t bytes = 0;
  const bool from_the_top = request.before == 0 || request.before > request.revision;
  std::uint64_t number = next_below(from_the_top ? request.revision + 1 : request.before);
  for (; number != 0 && reply.revisions.size() < limit && bytes < kMostReplyBytes;
       number = next_below(number)) {
    reply.revisions.push_back(store.history.revision(number));
    bytes += reply.revisions.back().message.size();
  }
  reply.next = number == 0 ? 0 : number + 1;
  return reply;
}

}  // namespace flr::server
