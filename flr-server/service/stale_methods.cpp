// Listing and dismissing stale comments.
#include <fmt/core.h>

#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using namespace comments;

api::ListStale::Reply list_stale(const Caller& caller, api::ListStale& call) {
  std::vector<Flag> flags;
  caller.comments().read(call.revision, [&](IndexFile& index) {
    index.for_each_file(
        caller.first_parents(call.revision), PathSet(call.paths), IndexFile::FindingKind::kFlags,
        [&](Findings findings) { std::ranges::move(findings.flags, std::back_inserter(flags)); });
  });
  caller.collection().read([&](Store& store) {
    std::erase_if(
        flags, [&](const Flag& flag) { return store.dismissals.contains(flag) != call.dismissed; });
  });
  std::vector<api::StaleInfo> comments;
  for (const Flag& flag : flags) {
    if (comments.empty() || comments.back().path != flag.path ||
        comments.back().line != flag.line) {
      comments.push_back({flag.path, flag.line});
    }
    comments.back().names.push_back(flag.name);
    comments.back().revisions.push_back(flag.since);
  }
  const std::uint64_t total = comments.size();
  return {page_of(std::move(comments), call.offset, call.limit), total};
}

api::Done dismiss_stale(const Caller& caller, api::DismissStale& call) {
  caller.write_rules().check(call.path);
  std::vector<Flag> flags;
  caller.comments().read(call.revision, [&](IndexFile& index) {
    flags = index.findings(caller.first_parents(call.revision), call.path).flags;
  });
  std::erase_if(flags, [&](const Flag& flag) { return flag.line != call.line; });
  if (flags.empty()) {
    throw Error(
        Code::kNotFound,
        fmt::format("no stale comment starts at line {} of {}", call.line, quote(call.path)), "",
        {Reason::kNoSuchStaleComment, {call.path}});
  }
  caller.collection().write([&](Store& store) {
    for (const Flag& flag : flags) {
      if (call.restore) {
        store.dismissals.remove(flag);
      } else {
        store.dismissals.add(flag, caller.name());
      }
    }
  });
  return {};
}

}  // namespace

void add_stale_methods(Service& service) {
  service.add(list_stale);
  service.add(dismiss_stale);
}

}  // namespace flr::server
