#include "fcgi/views/rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/api/branch_calls.h"
#include "lib/api/migration_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::web {
namespace {

// The value of ?rev= for a branch. A name that is all digits needs a prefix, or it would be read as
// a revision number.
std::string rev_of_branch(const std::string& branch) {
  return parse_number(branch) ? std::string(api::kBranchPrefix) + branch : branch;
}

}  // namespace

std::string_view subject_of(const api::Revision& revision) {
  constexpr std::size_t kMaxSubjectBytes = 500;
  const std::string_view subject = first_line(trim(revision.message)).substr(0, kMaxSubjectBytes);
  return subject.empty() ? "(no message)" : subject;
}

Data revision_row(const std::string& collection, const api::Revision& revision) {
  return {{"number", revision.number},
          {"link", fmt::format("/c/{}/rev/{}", collection, revision.number)},
          {"subject", subject_of(revision)},
          {"author", revision.author.name},
          {"time", time_data(revision.author.time)}};
}

std::string line_link(const std::string& collection, const std::string& rev,
                      const std::string& path, std::uint64_t line) {
  return fmt::format("/c/{}/files/{}{}{}", collection, url_escape_path(path),
                     rev.empty() ? "" : "?rev=" + url_escape(rev),
                     line == 0 ? "" : fmt::format("#L{}", line));
}

std::string history_link(const Visit& visit) {
  return visit.link("log", {{"rev", visit.field("rev")}, {"path", visit.path()}});
}

Data lock_row(Visit& visit, const std::string& collection, const api::LockInfo& lock) {
  return {{"name", printable(lock.path)},
          {"link", line_link(collection, rev_of_branch(lock.branch), lock.path, 0)},
          {"unlock_link", fmt::format("/c/{}/unlock/{}", collection, url_escape_path(lock.path))},
          {"lock_link", fmt::format("/c/{}/lock/{}", collection, url_escape_path(lock.path))},
          {"held_in", lock.copy == api::kDashboardCopy ? "" : lock.place},
          {"holder", lock.user},
          {"branch", lock.branch},
          {"reason", lock.reason},
          {"is_mine", lock.user == visit.account().user},
          {"time", time_data(lock.created)}};
}

Data discussion_data(const Visit& visit, const api::Discussion& discussion) {
  const auto post_row = [](const api::Post& post) {
    return Data{{"poster", post.user}, {"text", post.text}, {"time", time_data(post.time)}};
  };
  const std::string page =
      visit.link(fmt::format("rev/{}", discussion.revision), {{"file", discussion.path}});
  return {{"number", discussion.number},
          {"link", fmt::format("{}#d{}", page, discussion.number)},
          {"place", fmt::format("{}:{}", printable(discussion.path), discussion.line)},
          {"revision", discussion.revision},
          {"resolver", discussion.resolver},
          {"posts", rows_of(discussion.posts, post_row)}};
}

Data location_data(Visit& visit) {
  constexpr std::size_t kMaxRefs = 100;
  nymph::Array crumbs;
  std::string so_far = "files";
  for (const std::string path = visit.path(); const std::string_view name : split(path, '/')) {
    so_far = join_path(so_far, name);
    crumbs.emplace_back(Data{{"name", printable(name)}, {"link", visit.link_at_revision(so_far)}});
  }
  std::vector<api::RefInfo> refs = visit.call(api::ListRefs{.limit = kMaxRefs}).refs;
  std::ranges::stable_sort(refs, {}, &api::RefInfo::is_tag);
  const auto ref_row = [&](const api::RefInfo& ref) {
    return Data{
        {"name", ref.name},
        {"is_tag", ref.is_tag},
        {"revision", ref.revision.number},
        {"link", visit.link_with({{"rev", ref.rev}, {"offset", ""}, {"before", ""}, {"all", ""}})}};
  };
  const std::string rev = visit.field("rev");
  return {{"crumbs", std::move(crumbs)},
          {"refs", rows_of(refs, ref_row)},
          {"current", rev.empty() ? visit.resolved().branch : rev}};
}

void link_next_offset(Visit& visit, std::size_t shown, std::uint64_t total) {
  if (const std::uint64_t next = visit.number("offset") + shown; shown > 0 && next < total) {
    visit.next_page = visit.link_with({{"offset", std::to_string(next)}});
  }
}

}  // namespace flr::web
