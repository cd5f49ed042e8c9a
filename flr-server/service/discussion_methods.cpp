// Discussions, on revisions and in reviews.
#include <fmt/core.h>

#include "flr-server/reviews/thread_places.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/review_support.h"
#include "flr-server/service/service.h"
#include "flr-server/store/review_ends.h"
#include "flr-server/store/visible.h"
#include "lib/api/discussion_calls.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/text_diff.h"

namespace flr::server {
namespace {

// Together with api::kMaxPostBytes, this keeps one discussion within one reply.
constexpr std::size_t kMaxPosts = 500;

// Tells those whom the last post mentions, those who wrote before it, and the author of the review
// or revision.
void announce_post(Store& store, const Caller& caller, const api::Discussion& discussion) {
  const std::string& text = discussion.posts.back().text;
  const std::set<std::string> mentioned = people_of(caller).mentioned_in(text);
  std::set<std::string> users = mentioned;
  users.insert(discussion.review != 0 ? store.reviews.get(discussion.review).author
                                      : store.history.account(discussion.revision));
  for (const api::Post& post : discussion.posts) {
    users.insert(post.user);
  }
  for (const std::string& user : users) {
    store.inbox.add(
        user, {.kind = mentioned.contains(user) ? api::InboxKind::kMention : api::InboxKind::kReply,
               .actor = caller.name(),
               .review = discussion.review,
               .discussion = discussion.number,
               .revision = discussion.revision,
               .path = discussion.path,
               .text = text});
  }
}

api::Discussion append_post(Store& store, const Caller& caller, std::uint64_t number,
                            const std::string& text) {
  const std::size_t count = store.discussions.get(number).posts.size();
  if (trim(text).empty()) {
    throw Error(Code::kInvalid, "the post is empty", "", "write something first");
  }
  if (text.size() > api::kMaxPostBytes || count == kMaxPosts) {
    throw Error(Code::kTooLarge,
                fmt::format("a discussion holds at most {} posts of {} bytes", kMaxPosts,
                            api::kMaxPostBytes),
                "", "shorten it, or start another");
  }
  store.discussions.add_post(number, count, caller.name(), trim(text));
  api::Discussion discussion = store.discussions.get(number);
  announce_post(store, caller, discussion);
  return discussion;
}

bool ends_with_post(const api::Discussion& discussion, const Caller& caller,
                    std::string_view text) {
  const api::Post& last = discussion.posts.back();
  return last.user == caller.name() && last.text == trim(text);
}

// Starts a discussion at `place`. If the discussion `newest` is this same one, as after a double
// click, it returns that instead.
api::Discussion start_at(Store& store, const Caller& caller, const api::Discussion& place,
                         const std::string& text, std::optional<std::uint64_t> newest) {
  if (newest && is_visible_discussion(store, *newest)) {
    api::Discussion other = store.discussions.get(*newest);
    if (other.path == place.path && other.line == place.line &&
        other.on_old_side == place.on_old_side && other.spot == place.spot &&
        ends_with_post(other, caller, text)) {
      return other;
    }
  }
  return append_post(store, caller, store.discussions.start(place), text);
}

// Line 1 is accepted even in an empty file. A large file is not read just to count its lines.
bool has_line(Store& store, const std::optional<Entry>& file, std::uint64_t line) {
  return file && line > 0 && line <= file->size + 1 &&
         (line == 1 || file->size > kSmallFileBytes ||
          line <= count_lines(store.objects.read(file->id)));
}

Error no_such_line(std::uint64_t revision, std::uint64_t line, const std::string& path) {
  return {Code::kNotFound,
          fmt::format("revision {} has no line {} in {}", revision, line, quote(path)), "",
          "check the path and the line"};
}

// Throws kNotFound unless the line that the discussion is about exists.
void check_place(Store& store, const api::StartDiscussion& call) {
  const std::uint64_t revision =
      call.on_old_side ? store.history.summary(call.revision).first_parent() : call.revision;
  const auto source = store.renames.moved_from(call.revision, call.path);
  const auto file = store.objects.lookup_file(store.history.tree(revision),
                                              call.on_old_side && source ? *source : call.path);
  if (!has_line(store, file, call.line)) {
    throw no_such_line(revision, call.line, call.path);
  }
}

// Only text has lines, and the only text with spots is SVG. A large file is not read to tell.
void check_kind_of_place(Store& store, const Entry& file, const api::StartThread& call) {
  if ((call.line == 0 && !call.spot) || file.size > kSmallFileBytes) {
    return;
  }
  const bool is_text = decode_text(store.objects.read(file.id)).has_value();
  if (call.spot ? is_text && !ascii_lower(call.path).ends_with(".svg") : !is_text) {
    throw Error(Code::kInvalid,
                fmt::format("{} has no {}", quote(call.path), call.spot ? "spots" : "lines"),
                is_text ? "it is text" : "it is not text", "discuss the whole file instead");
  }
}

// The place that a call names, as it is stored. Throws unless the review has it.
api::Discussion place_in_review(Store& store, const api::Review& review,
                                const api::StartThread& call) {
  constexpr std::uint64_t kWhole = 100;
  if ((call.spot && (call.line != 0 || std::max(call.spot->x, call.spot->y) > kWhole)) ||
      (call.path.empty() && (call.spot || call.line != 0))) {
    throw Error(Code::kInvalid, "that is no place in a review",
                "a line or a spot needs a file, and a spot is from 0 to 100 percent both ways",
                "correct it");
  }
  if (call.path.empty()) {
    return {.revision = review.head, .review = review.number};
  }
  const auto file_in = [&](std::uint64_t revision, const std::string& path) {
    return store.objects.lookup_file(store.history.tree(revision), path);
  };
  // A file that the review deletes has only an old side.
  const bool is_old = call.on_old_side || (call.revision == 0 && !file_in(review.head, call.path) &&
                                           file_in(review.base, call.path));
  const std::uint64_t side = is_old ? review.base : review.head;
  const std::uint64_t revision = call.revision != 0 ? call.revision : side;
  if (revision != side && !store.history.ancestry(review.head).contains(revision)) {
    throw Error(Code::kInvalid,
                fmt::format("revision {} is not a part of review {}", revision, review.number), "",
                "leave the revision out");
  }
  const std::string path =
      file_in(revision, call.path)
          ? call.path
          : ThreadPlaces(store, review).name_in(revision, review.head, call.path);
  const std::optional<Entry> file = file_in(revision, path);
  if (!file) {
    throw Error(Code::kNotFound, fmt::format("revision {} has no file {}", revision, quote(path)),
                "", {Reason::kNoSuchPath, {path}});
  }
  check_kind_of_place(store, *file, call);
  if (call.line != 0 && !has_line(store, file, call.line)) {
    throw no_such_line(revision, call.line, path);
  }
  return {.revision = revision,
          .path = path,
          .line = call.line,
          .on_old_side = is_old,
          .review = review.number,
          .spot = call.spot};
}

template <typename Numbers>
api::ListDiscussions::Reply page_of_discussions(Store& store, Numbers numbers, std::uint64_t offset,
                                                std::uint64_t limit) {
  api::ListDiscussions::Reply reply;
  std::size_t posts = 0;
  for (const std::uint64_t number : numbers) {
    if (!is_visible_discussion(store, number)) {
      continue;
    }
    const bool has_room = reply.items.size() < page_limit(limit) && posts < 2 * kMaxPosts;
    if (reply.total >= offset && has_room) {
      reply.items.push_back(store.discussions.get(number));
      posts += reply.items.back().posts.size();
    }
    ++reply.total;
  }
  return reply;
}

api::ListDiscussions::Reply list_discussions(const Caller& caller, api::ListDiscussions& call) {
  return caller.collection().read([&](Store& store) {
    return page_of_discussions(store, store.discussions.numbers(call.revision, call.only_open),
                               call.offset, call.limit);
  });
}

api::ListThreads::Reply list_threads(const Caller& caller, api::ListThreads& call) {
  return caller.collection().read([&](Store& store) {
    ThreadPlaces places(store, review_as_of_now(store, call.review));
    auto reply = page_of_discussions(store, store.discussions.numbers_in_review(call.review),
                                     call.offset, call.limit);
    for (api::Discussion& discussion : reply.items) {
      places.follow(discussion);
    }
    return reply;
  });
}

// Runs `work` in a write transaction, and then wakes the sender of mail.
template <typename Work>
api::Discussion write_post(const Caller& caller, Work work) {
  caller.require_login();
  api::Discussion discussion = caller.collection().write(work);
  caller.notify_of_events();
  return discussion;
}

api::Discussion start_thread(const Caller& caller, api::StartThread& call) {
  constexpr std::size_t kMaxThreads = 1000;
  return write_post(caller, [&](Store& store) {
    const api::Discussion place =
        place_in_review(store, review_as_of_now(store, call.review), call);
    const std::vector<std::uint64_t> others = store.discussions.numbers_in_review(call.review);
    if (others.size() == kMaxThreads) {
      throw Error(Code::kTooLarge,
                  fmt::format("a review holds at most {} discussions", kMaxThreads), "",
                  "reply to one of them instead");
    }
    const bool may_repeat = call.only_once && !others.empty();
    return start_at(store, caller, place, call.text,
                    may_repeat ? std::optional(others.back()) : std::nullopt);
  });
}

api::Discussion start_discussion(const Caller& caller, api::StartDiscussion& call) {
  return write_post(caller, [&](Store& store) {
    check_place(store, call);
    const auto newest =
        call.only_once ? store.discussions.numbers(call.revision, true).next() : std::nullopt;
    return start_at(store, caller, {0, call.revision, call.path, call.line, call.on_old_side},
                    call.text, newest);
  });
}

api::Discussion add_post(const Caller& caller, api::AddPost& call) {
  return write_post(caller, [&](Store& store) {
    api::Discussion discussion = visible_discussion(store, call.number);
    if (call.only_once && ends_with_post(discussion, caller, call.text)) {
      return discussion;
    }
    return append_post(store, caller, call.number, call.text);
  });
}

api::Discussion resolve_discussion(const Caller& caller, api::ResolveDiscussion& call) {
  caller.require_login();
  const bool may_write = caller.write_rules().allow_anything();
  return caller.collection().write([&](Store& store) {
    if (visible_discussion(store, call.number).posts.at(0).user != caller.name() && !may_write) {
      throw Error(Code::kForbidden,
                  "only its starter, or someone who may write, can resolve a discussion", "",
                  "reply to it instead");
    }
    store.discussions.set_resolver(call.number, call.resolved ? caller.name() : "");
    return store.discussions.get(call.number);
  });
}

}  // namespace

void add_discussion_methods(Service& service) {
  service.add(list_discussions);
  service.add(start_discussion);
  service.add(list_threads);
  service.add(start_thread);
  service.add(add_post);
  service.add(resolve_discussion);
}

}  // namespace flr::server
