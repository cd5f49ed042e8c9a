// Discussions of a revision's lines.
#include <fmt/core.h>

#include "flr-server/service/service.h"
#include "lib/api/discussion_calls.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/text_diff.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Together these keep one discussion within one reply.
constexpr std::size_t kMaxPostBytes = 10'000;
constexpr std::size_t kMaxPosts = 500;

api::Discussion load_discussion(Store& store, std::uint64_t number) {
  auto row = store.database.query("SELECT * FROM discussions WHERE number = ?", number);
  if (!row.next()) {
    throw Error(Code::kNotFound, fmt::format("there is no discussion {}", number), "",
                {Reason::kNoSuchDiscussion});
  }
  api::Discussion discussion{number,        row.number(1), row.text(2),
                             row.number(3), row.flag(4),   row.text(5)};
  for (auto posts = store.database.query(
           "SELECT user, time, text FROM posts WHERE discussion = ? ORDER BY position", number);
       posts.next();) {
    discussion.posts.push_back({posts.text(0), posts.integer(1), posts.text(2)});
  }
  return discussion;
}

api::Discussion append_post(Store& store, const Caller& caller, std::uint64_t number,
                            const std::string& text) {
  const std::size_t count = load_discussion(store, number).posts.size();
  if (trim(text).empty()) {
    throw Error(Code::kInvalid, "the post is empty", "", "write something first");
  }
  if (text.size() > kMaxPostBytes || count == kMaxPosts) {
    throw Error(
        Code::kTooLarge,
        fmt::format("a discussion holds at most {} posts of {} bytes", kMaxPosts, kMaxPostBytes),
        "", "shorten it, or start another");
  }
  store.database.run("INSERT INTO posts VALUES (?, ?, ?, ?, ?)", number, count, caller.name(),
                     now_seconds(), trim(text));
  return load_discussion(store, number);
}

void check_place(Store& store, const api::StartDiscussion& call) {
  const std::uint64_t revision =
      call.on_old_side ? store.history.summary(call.revision).first_parent() : call.revision;
  const auto source = store.database.text(
      "SELECT source FROM renames WHERE revision = ? AND path = ? AND deletes_source",
      call.revision, call.path);
  const auto file = store.objects.lookup_file(store.history.tree(revision),
                                              call.on_old_side && source ? *source : call.path);

  // The first line stands for a file that has none. A large one is not read to count them.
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
    auto rows =
        call.revision == 0
            ? store.database.query(
                  "SELECT number FROM discussions WHERE resolver = '' OR NOT ? ORDER BY 1 DESC",
                  call.only_open)
            : store.database.query(
                  "SELECT number FROM discussions WHERE revision = ? AND (resolver = '' OR NOT ?) "
                  "ORDER BY 1 DESC",
                  call.revision, call.only_open);
    api::ListDiscussions::Reply reply;
    for (std::size_t posts = 0; rows.next(); ++reply.total) {
      if (reply.total >= call.offset && reply.items.size() < page_limit(call.limit) &&
          posts < 2 * kMaxPosts) {
        posts += reply.items.emplace_back(load_discussion(store, rows.number(0))).posts.size();
      }
    }
    return reply;
  });
}

api::Discussion start_discussion(const Caller& caller, api::StartDiscussion& call) {
  caller.require_login();
  return caller.collection().write([&](Store& store) {
    check_place(store, call);
    store.database.run("INSERT INTO discussions VALUES (NULL, ?, ?, ?, ?, '')", call.revision,
                       call.path, call.line, call.on_old_side);
    return append_post(store, caller, store.database.last_row(), call.text);
  });
}

api::Discussion add_post(const Caller& caller, api::AddPost& call) {
  caller.require_login();
  return caller.collection().write(
      [&](Store& store) { return append_post(store, caller, call.number, call.text); });
}

api::Discussion resolve_discussion(const Caller& caller, api::ResolveDiscussion& call) {
  caller.require_login();
  const bool may_write = caller.write_rules().allow_anything();
  return caller.collection().write([&](Store& store) {
    if (load_discussion(store, call.number).posts.at(0).user != caller.name() && !may_write) {
      throw Error(Code::kForbidden,
                  "only its starter, or someone who may write, can resolve a discussion", "",
                  "reply to it instead");
    }
    store.database.run("UPDATE discussions SET resolver = ? WHERE number = ?",
                       call.resolved ? caller.name() : "", call.number);
    return load_discussion(store, call.number);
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
