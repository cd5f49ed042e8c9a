// Discussions of a revision's lines.
#include <fmt/core.h>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/discussion_calls.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/text_diff.h"

namespace flr::server {
namespace {

// Together with api::kMaxPostBytes, this keeps one discussion within one reply.
constexpr std::size_t kMaxPosts = 500;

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
  return store.discussions.get(number);
}

bool ends_with_post(const api::Discussion& discussion, const Caller& caller,
                    std::string_view text) {
  const api::Post& last = discussion.posts.back();
  return last.user == caller.name() && last.text == trim(text);
}

// The discussion that an earlier copy of this call has started, if there is one.
std::optional<api::Discussion> find_repeated(Store& store, const Caller& caller,
                                             const api::StartDiscussion& call) {
  const std::optional<std::uint64_t> number = store.discussions.numbers(call.revision, true).next();
  if (!number) {
    return std::nullopt;
  }
  api::Discussion newest = store.discussions.get(*number);
  const bool is_same = newest.path == call.path && newest.line == call.line &&
                       newest.on_old_side == call.on_old_side &&
                       ends_with_post(newest, caller, call.text);
  return is_same ? std::optional(std::move(newest)) : std::nullopt;
}

// Throws kNotFound unless the line that the discussion is about exists.
void check_place(Store& store, const api::StartDiscussion& call) {
  const std::uint64_t revision =
      call.on_old_side ? store.history.summary(call.revision).first_parent() : call.revision;
  const auto source = store.renames.moved_from(call.revision, call.path);
  const auto file = store.objects.lookup_file(store.history.tree(revision),
                                              call.on_old_side && source ? *source : call.path);

  // Line 1 is accepted even in an empty file. A large file is not read just to count its lines.
  const bool is_there = file && call.line > 0 && call.line <= file->size + 1 &&
                        (call.line == 1 || file->size > kSmallFileBytes ||
                         call.line <= count_lines(store.objects.read(file->id)));
  if (!is_there) {
    throw Error(
        Code::kNotFound,
        fmt::format("revision {} has no line {} in {}", revision, call.line, quote(call.path)), "",
        "check the path and the line");
  }
}

api::ListDiscussions::Reply list_discussions(const Caller& caller, api::ListDiscussions& call) {
  return caller.collection().read([&](Store& store) {
    api::ListDiscussions::Reply reply;
    std::size_t posts = 0;
    for (const std::uint64_t number : store.discussions.numbers(call.revision, call.only_open)) {
      const bool has_room = reply.items.size() < page_limit(call.limit) && posts < 2 * kMaxPosts;
      if (reply.total >= call.offset && has_room) {
        reply.items.push_back(store.discussions.get(number));
        posts += reply.items.back().posts.size();
      }
      ++reply.total;
    }
    return reply;
  });
}

api::Discussion start_discussion(const Caller& caller, api::StartDiscussion& call) {
  caller.require_login();
  return caller.collection().write([&](Store& store) {
    check_place(store, call);
    if (auto repeated = call.only_once ? find_repeated(store, caller, call) : std::nullopt) {
      return std::move(*repeated);
    }
    return append_post(store, caller, store.discussions.start(call), call.text);
  });
}

api::Discussion add_post(const Caller& caller, api::AddPost& call) {
  caller.require_login();
  return caller.collection().write([&](Store& store) {
    api::Discussion discussion = store.discussions.get(call.number);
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
    if (store.discussions.get(call.number).posts.at(0).user != caller.name() && !may_write) {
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
  service.add(add_post);
  service.add(resolve_discussion);
}

}  // namespace flr::server
