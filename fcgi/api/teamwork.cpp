// The API routes for locks and discussions.
#include "fcgi/api/api.h"
#include "fcgi/api/list_json.h"
#include "fcgi/views/rows.h"
#include "lib/json/json.h"
#include "lib/remote/reading.h"

namespace flr::web {

Value get_locks(Visit& visit) {
  std::vector<api::LockInfo> locks = remote::all_locks(visit.session(), visit.path());
  const std::size_t total = locks.size();
  const std::uint64_t skipped = std::min<std::uint64_t>(visit.number("offset"), total);
  locks.erase(locks.begin(), locks.begin() + static_cast<std::ptrdiff_t>(skipped));
  if (const std::uint64_t limit = visit.number("limit"); limit != 0 && limit < locks.size()) {
    locks.resize(limit);
  }
  link_next_offset(visit, locks.size(), total);
  return json_of(locks);
}

Value put_lock(Visit& visit) {
  visit.require_login();
  const std::string branch = visit.field("branch");
  const std::uint64_t base =
      visit
          .call(visit.field("base").empty() ? api::Resolve::head_of(branch)
                                            : api::Resolve{visit.field("base")})
          .revision.number;
  const auto file = remote::file_at(visit.session(), base, visit.required("path"));
  if (!file) {
    throw Error(Code::kInvalid, "a folder cannot be locked here", "", "lock each file");
  }
  api::Lock request{branch, {{visit.path(), file}}, visit.field("reason"), visit.flag("force")};
  if (visit.flag("take")) {
    request.copy = api::kDashboardCopy;
    request.place = "the dashboard";
    request.take = true;
  }
  visit.call(std::move(request));
  return json_of(remote::all_locks(visit.session(), visit.path()).at(0));
}

Value delete_lock(Visit& visit) {
  return json_of(
      visit.call(api::Unlock{{visit.required("path")}, visit.flag("force"), visit.field("reason")})
          .released);
}

Value get_discussions(Visit& visit) {
  return list_json(visit, api::ListDiscussions{visit.field("rev").empty() ? 0 : visit.revision(),
                                               !visit.flag("all")});
}

Value post_discussion(Visit& visit) {
  return json_of(visit.call(api::StartDiscussion{visit.revision(), visit.required("path"),
                                                 visit.number("line"), visit.flag("old"),
                                                 visit.field("text")}));
}

Value post_reply(Visit& visit) {
  return json_of(visit.call(api::AddPost{visit.number("number"), visit.field("text")}));
}

Value patch_discussion(Visit& visit) {
  return json_of(
      visit.call(api::ResolveDiscussion{visit.number("number"), visit.required_flag("resolved")}));
}

}  // namespace flr::web
