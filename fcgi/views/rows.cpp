#include "fcgi/views/rows.h"

#include <fmt/core.h>

#include <algorithm>

#include "fcgi/forms.h"
#include "lib/api/access_calls.h"
#include "lib/api/branch_calls.h"
#include "lib/api/migration_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"
#include "lib/web/code_view.h"

namespace flr::web {
namespace {

// The value of ?rev= for a branch. A name that is all digits needs a prefix, or it would be read as
// a revision number.
std::string rev_of_branch(const std::string& branch) {
  return parse_number(branch) ? std::string(api::kBranchPrefix) + branch : branch;
}

std::string place_in_words(const api::Discussion& discussion) {
  const std::string file = printable(discussion.path);
  if (discussion.spot) {
    return fmt::format("Spot {} on {}, at {}% and {}%", discussion.number, file, discussion.spot->x,
                       discussion.spot->y);
  }
  if (discussion.line != 0) {
    return fmt::format("{}:{}", file, discussion.line);
  }
  return file.empty() ? "The whole review" : file;
}

// An outdated discussion links to the version that it was about.
std::string discussion_link(const Visit& visit, const api::Discussion& discussion) {
  if (discussion.is_outdated) {
    return line_link(visit.collection(), std::to_string(discussion.revision), discussion.path,
                     discussion.line);
  }
  const std::string page = discussion.review != 0 ? fmt::format("reviews/{}", discussion.review)
                                                  : fmt::format("rev/{}", discussion.revision);
  return fmt::format("{}#d{}", visit.link(page, {{"file", discussion.path}}), discussion.number);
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

Html check_badges(const std::vector<api::Check>& checks) {
  Html badges;
  for (const api::Check& check : checks) {
    if (check.link.empty()) {
      badges.add(R"( <span class="badge {1}">{0}: {1}</span>)", check.name, name_of(check.state));
    } else {
      badges.add(R"( <a class="badge {1}" href="{2}" rel="noreferrer">{0}: {1}</a>)", check.name,
                 name_of(check.state), check.link);
    }
  }
  return badges;
}

Data token_row(const api::TokenInfo& token) {
  return {{"number", token.number},
          {"label", token.label},
          {"limit", api::limit_in_words(token.limit)},
          {"time", time_data(token.created)},
          {"expires", token.expires == 0 ? "never" : local_time(token.expires)}};
}

Data review_row(const std::string& collection, const api::Review& review) {
  return {{"number", review.number},
          {"link", fmt::format("/c/{}/reviews/{}", collection, review.number)},
          {"subject", review.title},
          {"state", name_of(review.state)},
          {"author", review.author},
          {"source", review.source},
          {"target", review.target},
          {"judged", api::verdicts_in_words(review)},
          {"checks_html", check_badges(review.checks).markup()},
          {"time", time_data(review.created)}};
}

std::string line_link(const std::string& collection, const std::string& rev,
                      const std::string& path, std::uint64_t line) {
  std::string link = fmt::format("/c/{}/files/{}", collection, url_escape_path(path));
  if (!rev.empty()) {
    link += "?rev=" + url_escape(rev);
  }
  // The server never sees what follows '#', and must know which page of a long file to show.
  if (line > kLinesPerPage) {
    link += fmt::format("{}line={}", rev.empty() ? '?' : '&', line);
  }
  return line == 0 ? link : fmt::format("{}#L{}", link, line);
}

std::string history_link(const Visit& visit) {
  return visit.link("log", {{"rev", visit.field("rev")}, {"path", visit.path()}});
}

Data lock_row(Visit& visit, const std::string& collection, const api::LockInfo& lock) {
  const bool is_mine = lock.user == visit.account().user;
  const bool is_in_copy = !lock.copy.empty() && lock.copy != api::kDashboardCopy;
  return {{"name", printable(lock.path)},
          {"link", line_link(collection, rev_of_branch(lock.branch), lock.path, 0)},
          {"unlock_link", fmt::format("/c/{}/unlock/{}", collection, url_escape_path(lock.path))},
          {"lock_link", fmt::format("/c/{}/lock/{}", collection, url_escape_path(lock.path))},
          {"held_in", is_in_copy ? lock.place : ""},
          {"holder", lock.user},
          {"branch", lock.branch},
          {"reason", lock.reason},
          {"is_mine", is_mine},
          {"may_take",
           is_in_copy && visit.session_on(collection).call(api::MayWrite{lock.path}).allowed},
          {"break_form",
           form_data(visit, fmt::format("break {} {}", lock.created, url_escape(lock.path)))},
          {"created", lock.created},
          {"time", time_data(lock.created)}};
}

Data broken_locks_data(const remote::Session& session, const std::string& path) {
  constexpr std::size_t kMaxShown = 10;
  const std::string& collection = session.collection();
  std::vector<api::BrokenLock> locks = session.call(api::ListBrokenLocks{path}).locks;
  const std::size_t count = locks.size();
  locks.resize(std::min(count, kMaxShown));
  const auto row = [&](const api::BrokenLock& lock) {
    return Data{{"name", printable(lock.path)},
                {"breaker", lock.breaker},
                {"reason", lock.reason},
                {"time", time_data(lock.time)}};
  };
  return {{"notices", rows_of(locks, row)},
          {"more", count - locks.size()},
          {"action", fmt::format("/c/{}/broken-locks?path={}", collection, url_escape(path))},
          {"up_to", locks.empty() ? 0 : locks.front().number}};
}

Data discussion_data(Visit& visit, const api::Discussion& discussion) {
  const auto post_row = [](const api::Post& post) {
    return Data{{"poster", post.user}, {"text", post.text}, {"time", time_data(post.time)}};
  };
  // In a review, the place is where the line has moved to since.
  const bool has_followed = discussion.review != 0 && !discussion.is_outdated;
  return {{"number", discussion.number},
          {"link", discussion_link(visit, discussion)},
          {"place", place_in_words(discussion)},
          {"context",
           fmt::format("{} revision {}", has_followed ? "since" : "in", discussion.revision)},
          {"is_outdated", discussion.is_outdated},
          {"resolver", discussion.resolver},
          {"may_resolve",
           visit.opened().may_write || discussion.posts.at(0).user == visit.account().user},
          {"reply_form", form_data(visit, fmt::format("reply {}", discussion.number))},
          {"takes_reply", discussion.resolver.empty() || visit.refusal.has_value()},
          {"max_bytes", api::kMaxPostBytes},
          {"posts", rows_of(discussion.posts, post_row)}};
}

Data location_data(Visit& visit) {
  constexpr std::size_t kMaxRefsOfAKind = 50;
  nymph::Array crumbs;
  std::string so_far = "files";
  for (const std::string path = visit.path(); const std::string_view name : split(path, '/')) {
    so_far = join_path(so_far, name);
    crumbs.emplace_back(Data{{"name", printable(name)}, {"link", visit.link_at_revision(so_far)}});
  }
  const std::vector<api::RefInfo> refs = visit.call(api::ChooseRefs{kMaxRefsOfAKind}).refs;
  const auto ref_row = [&](const api::RefInfo& ref) {
    return Data{
        {"name", ref.name},
        {"is_tag", ref.is_tag},
        {"link", visit.link_with({{"rev", ref.rev}, {"offset", ""}, {"before", ""}, {"all", ""}})}};
  };
  const std::string rev = visit.field("rev");
  return {{"crumbs", std::move(crumbs)},
          {"refs", rows_of(refs, ref_row)},
          {"current", rev.empty() ? visit.resolved().branch : rev}};
}

}  // namespace flr::web
