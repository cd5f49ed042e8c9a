// Calls about discussions: threads of posts, each on one line of a file in one revision.
// Anyone who is logged in and may read the collection may post.
#pragma once

#include <string>
#include <vector>

#include "lib/api/call.h"

namespace flr::api {

inline constexpr std::size_t kMaxPostBytes = 10'000;

struct Post {
  std::string user;
  std::int64_t time = 0;
  std::string text;
  FLR_FIELDS(user, time, text)
};

struct Discussion {
  std::uint64_t number = 0;
  std::uint64_t revision = 0;
  std::string path;
  std::uint64_t line = 0;
  bool on_old_side = false;  // The line is one that the revision removed.
  std::string resolver;      // Who resolved it. Empty while it is open.
  std::vector<Post> posts;
  FLR_FIELDS(number, revision, path, line, on_old_side, resolver, posts)
};

// Lists discussions, newest first.
struct ListDiscussions {
  static constexpr std::string_view kName = "flr.listDiscussions";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;  // Only the discussions of this revision, unless it is 0.
  bool only_open = false;
  std::uint64_t offset = 0;
  std::uint64_t limit = 0;
  FLR_FIELDS(revision, only_open, offset, limit)
  struct Reply {
    std::vector<Discussion> items;
    std::uint64_t total = 0;
    FLR_FIELDS(items, total)
  };
};

struct StartDiscussion {
  static constexpr std::string_view kName = "flr.startDiscussion";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t revision = 0;
  std::string path;
  std::uint64_t line = 0;
  bool on_old_side = false;
  std::string text;
  // Adds nothing if the revision's newest discussion is this same one, as after a double click.
  bool only_once = false;
  FLR_FIELDS(revision, path, line, on_old_side, text, only_once)
  using Reply = Discussion;
};

struct AddPost {
  static constexpr std::string_view kName = "flr.addPost";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t number = 0;
  std::string text;
  bool only_once = false;  // Adds nothing if the last post is the caller's, and has this text.
  FLR_FIELDS(number, text, only_once)
  using Reply = Discussion;
};

// Resolves or reopens a discussion. Only its starter, and users who may write, can do that.
struct ResolveDiscussion {
  static constexpr std::string_view kName = "flr.resolveDiscussion";
  static constexpr Need kNeed = Need::kRead;
  std::uint64_t number = 0;
  bool resolved = false;
  FLR_FIELDS(number, resolved)
  using Reply = Discussion;
};

}  // namespace flr::api
