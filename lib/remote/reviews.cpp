#include "lib/remote/reviews.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "lib/api/account_calls.h"
#include "lib/api/branch_calls.h"
#include "lib/api/discussion_calls.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/comments/comment_text.h"
#include "lib/comments/language.h"
#include "lib/comments/part_diff.h"
#include "lib/os/machine.h"
#include "lib/remote/change_list.h"
#include "lib/remote/contents.h"
#include "lib/remote/reading.h"

namespace flr::remote {
namespace {

// The text's first words in lower case, joined by '-'.
std::string words_for_name(std::string_view text, std::string_view fallback) {
  constexpr std::size_t kMaxBytes = 40;
  const std::string words = search_words(text);
  std::string name;
  for (const std::string_view word : split(words, ' ')) {
    if (name.size() + word.size() > kMaxBytes) {
      break;
    }
    if (!word.empty()) {
      name.append(name.empty() ? "" : "-").append(word);
    }
  }
  return name.empty() ? std::string(fallback) : name;
}

// The review's base at the time when its head was `revision`.
std::uint64_t base_at(const Session& session, const api::Review& review, std::uint64_t revision) {
  const auto bases = session.call(api::MergeBases{{review.base}, {revision}}).bases;
  return bases.empty() ? 0 : bases.front();
}

std::set<std::string> changed_paths(const Session& session, std::uint64_t from, std::uint64_t to) {
  std::set<std::string> paths;
  for (Change& change : compare_all(session, from, to)) {
    paths.insert(std::move(change.path));
  }
  return paths;
}

std::vector<Change> changes_among(const Session& session, std::uint64_t from, std::uint64_t to,
                                  const std::set<std::string>& paths) {
  std::vector<Change> changes = list_changes(session, {from, to}).changes;
  std::erase_if(changes, [&](const Change& change) {
    return !paths.contains(change.path) && !paths.contains(change.from);
  });
  return changes;
}

// The changes between an earlier head and this one, in the files that the review changed at either.
std::vector<Change> between_heads(const Session& session, const api::Review& review,
                                  std::uint64_t revision, std::uint64_t old_base) {
  if (old_base == review.base) {
    return list_changes(session, {revision, review.head}).changes;
  }
  std::set<std::string> own = changed_paths(session, old_base, revision);
  own.merge(changed_paths(session, review.base, review.head));
  return changes_among(session, revision, review.head, own);
}

}  // namespace

std::string create_review_branch(const Session& session, const std::string& user,
                                 std::string_view message, std::uint64_t revision) {
  constexpr int kMaxTries = 100;
  const std::string topic = session.call(api::Open{}).hides_folders
                                ? "change-" + to_hex(random_bytes(2))
                                : words_for_name(first_line(trim(message)), "change");
  const std::string stem = words_for_name(user, "user") + '/' + topic;
  for (int tries = 1;; ++tries) {
    std::string name = tries == 1 ? stem : fmt::format("{}-{}", stem, tries);
    try {
      session.call(api::CreateRef{.name = name, .revision = revision});
      return name;
    } catch (const Error& error) {
      if (error.code() != Code::kExists || tries == kMaxTries) {
        throw;
      }
    }
  }
}

api::OpenReview review_request(const std::string& source, const std::string& target,
                               std::string_view message) {
  message = trim(message);
  const std::string_view subject = first_line(message);
  // What does not fit the title must not be lost.
  const std::string_view rest =
      subject.size() > api::kMaxTitleBytes ? message : trim(message.substr(subject.size()));
  return {source, target, comments::shortened(subject, api::kMaxTitleBytes),
          comments::shortened(rest, api::kMaxPostBytes)};
}

NewChanges changes_since(const Session& session, const api::Review& review,
                         std::uint64_t revision) {
  const std::uint64_t old_base = base_at(session, review, revision);
  std::set<std::string> touched = changed_paths(session, old_base, review.base);
  const auto is_touched = [&](const std::string& path) { return touched.contains(path); };
  if (touched.empty() ||
      std::ranges::none_of(changed_paths(session, review.base, review.head), is_touched)) {
    return {revision, between_heads(session, review, revision, old_base)};
  }
  touched.merge(changed_paths(session, revision, review.head));
  return {review.base, changes_among(session, review.base, review.head, touched)};
}

std::uint64_t approved_plan(const api::Review& review) {
  std::uint64_t revision = 0;
  for (const api::Verdict& verdict : review.verdicts) {
    if (verdict.kind == api::VerdictKind::kPlanApproval && verdict.why_void.empty()) {
      revision = verdict.revision;
    }
  }
  return revision;
}

Departures departures_from_plan(const Session& session, const api::Review& review) {
  constexpr std::size_t kMaxFiles = 100;
  constexpr std::uint64_t kMaxBytes = 4 << 20;
  const std::uint64_t plan = approved_plan(review);
  if (plan == 0 || plan == review.head) {
    return {};
  }
  // Choose the files first, so that they are fetched in few round trips.
  Departures departures;
  Contents contents(session);
  std::vector<Change> chosen;
  std::uint64_t bytes = 0;
  for (Change& change : between_heads(session, review, plan, base_at(session, review, plan))) {
    if (!needs_content(change) || !comments::could_be_source(change.path)) {
      continue;
    }
    const std::uint64_t size =
        change.before.value_or(Entry()).size + change.after.value_or(Entry()).size;
    if (chosen.size() == kMaxFiles || bytes + size > kMaxBytes) {
      departures.is_complete = false;
      continue;
    }
    bytes += size;
    for (const auto& side : {change.after, change.before}) {
      if (side) {
        contents.expect(*side);
      }
    }
    chosen.push_back(std::move(change));
  }
  const auto read = [&](const Entry& entry, bool /*is_after*/) { return contents.read(entry); };
  for (const Change& change : chosen) {
    if (auto diff = comments::diff_part(change, comments::Part::kComments, read)) {
      departures.files.push_back(std::move(*diff));
    }
  }
  return departures;
}

std::map<std::string, api::ReadInbox::Reply> read_inboxes(const Session& session, bool all,
                                                          Observer& observer) {
  const bool is_for_one = !session.collection().empty();
  const auto collections = is_for_one ? std::vector{api::CollectionInfo{session.collection()}}
                                      : session.call(api::ListCollections{}).collections;
  std::map<std::string, api::ReadInbox::Reply> inboxes;
  for (const api::CollectionInfo& collection : collections) {
    try {
      api::ReadInbox::Reply inbox = session.in(collection.name).call(api::ReadInbox{all});
      if (!inbox.waiting.empty() || !inbox.items.empty()) {
        inboxes.emplace(collection.name, std::move(inbox));
      }
    } catch (const Error& error) {
      if (is_for_one || error.code() == Code::kUnavailable ||
          error.code() == Code::kUnauthenticated) {
        throw;
      }
      observer.warn(
          fmt::format("the inbox of {} is left out: {}", quote(collection.name), error.summary()));
    }
  }
  return inboxes;
}

}  // namespace flr::remote
