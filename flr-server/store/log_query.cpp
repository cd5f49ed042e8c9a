#include "flr-server/store/log_query.h"

#include "flr-server/store/path_history.h"
#include "flr-server/store/path_log.h"
#include "flr-server/store/visible.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

// The revisions that a log may show, as a function from a number to the next lower one, or 0.
std::function<std::uint64_t(std::uint64_t)> log_candidates(Store& store,
                                                           const std::vector<std::uint64_t>& tips,
                                                           const Ancestry& ancestry,
                                                           const api::Log& request) {
  if (request.path.empty()) {
    return [&ancestry](std::uint64_t number) {
      do {
        --number;
      } while (number > 0 && !ancestry.contains(number));
      return number;
    };
  }
  // A file that only a merged branch ever had has no history but the full one.
  if (!request.full_history) {
    PathLog log(store, tips, request.path);
    if (log.next_below(UINT64_MAX) != 0) {
      return [log](std::uint64_t number) mutable { return log.next_below(number); };
    }
  }
  auto touching = revisions_touching(store, ancestry, request.path);
  if (touching.empty()) {
    throw Error(Code::kNotFound, quote(request.path) + " has no history",
                "no revision up to this one has a file or folder of that name",
                {Reason::kNoSuchPath, {request.path}});
  }
  return [touching = std::move(touching)](std::uint64_t number) -> std::uint64_t {
    const auto place = touching.lower_bound(number);
    return place == touching.begin() ? 0 : *std::prev(place);
  };
}

std::vector<std::uint64_t> log_tips(Store& store, const api::Log& request) {
  std::vector<std::uint64_t> tips = {request.revision};
  if (request.either != 0) {
    tips.push_back(request.either);
  }
  if (request.all_branches) {
    for (const Branch& branch : store.refs.branches()) {
      tips.push_back(branch.head);
    }
  }
  return tips;
}

// The revisions that the log leaves out, together with their ancestors.
std::vector<std::uint64_t> left_out_tips(Store& store, const api::Log& request) {
  std::vector<std::uint64_t> tips = request.also_without;
  tips.push_back(request.without);
  if (request.either != 0) {
    std::ranges::copy(store.history.merge_bases({request.revision}, {request.either}),
                      std::back_inserter(tips));
  }
  return tips;
}

bool passes_filters(const api::Revision& revision, const api::Log& request) {
  const auto holds = [](const std::string& text, const std::string& part) {
    return part.empty() || folded(text).find(folded(part)) != std::string::npos;
  };
  const std::string message = request.words.empty() ? "" : folded(revision.message);
  const auto has_word = [&](const std::string& word) {
    return message.find(folded(word)) != std::string::npos;
  };
  const Signature& author = revision.author;
  return author.time >= request.since.value_or(INT64_MIN) &&
         author.time <= request.until.value_or(INT64_MAX) &&
         (holds(author.name, request.author) || holds(author.email, request.author)) &&
         holds(revision.message, request.text) && std::ranges::all_of(request.words, has_word);
}

}  // namespace

void add_review_and_checks(Store& store, api::Revision& revision) {
  const std::uint64_t shown = store.history.stand_in(revision.number);
  const std::uint64_t review = revision.parents.size() > 1 ? store.reviews.merged_by(shown) : 0;
  revision.review = review != 0 && is_visible_review(store, review) ? review : 0;
  revision.checks = store.checks.of(shown);
}

api::Log::Reply read_log(Store& store, const api::Log& request) {
  // The bytes count what filters drop too, so that a search answers in time even if it finds
  // nothing.
  constexpr std::uint64_t kMaxRevisions = 2000;
  constexpr std::size_t kMaxBytesRead = 4 << 20;
  const std::uint64_t limit =
      request.limit == 0 ? kMaxRevisions : std::min(request.limit, kMaxRevisions);
  const std::vector<std::uint64_t> tips = log_tips(store, request);
  const Ancestry ancestry = store.history.ancestry(tips);
  const auto next_candidate = log_candidates(store, tips, ancestry, request);
  const Ancestry left_out = store.history.ancestry(left_out_tips(store, request));
  const auto next_below = [&](std::uint64_t number) {
    do {
      number = next_candidate(number);
    } while (number != 0 && (left_out.contains(number) || !store.history.is_visible(number)));
    return number;
  };

  api::Log::Reply reply;
  std::size_t bytes = 0;
  const bool from_the_top = request.before == 0 || request.before > ancestry.newest();
  std::uint64_t number = next_below(from_the_top ? ancestry.newest() + 1 : request.before);
  for (; number != 0 && reply.revisions.size() < limit && bytes < kMaxBytesRead;
       number = next_below(number)) {
    api::Revision revision = store.history.revision(number);
    bytes += sizeof revision + revision.message.size();
    if (passes_filters(revision, request)) {
      add_review_and_checks(store, revision);
      for (const api::Check& check : revision.checks) {
        bytes += sizeof check + check.name.size() + check.link.size();
      }
      reply.revisions.push_back(std::move(revision));
    }
  }
  reply.next = number == 0 ? 0 : number + 1;
  return reply;
}

}  // namespace flr::server
