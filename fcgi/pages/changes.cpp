// The pages that show changes: one revision, or the difference between any two.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "fcgi/api/api.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/diff_page.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"

namespace flr::web {
namespace {

// Adds the merge base, and the revisions that a merge would bring.
void add_branch_revisions(Visit& visit, const Comparison& comparison, Data& data) {
  constexpr std::uint64_t kRevisionsShown = 20;
  const api::Log::Reply own = visit.call(api::Log{
      .revision = comparison.to, .limit = kRevisionsShown, .without = comparison.named_from});
  data.set("revisions", rows_of(own.revisions, [&](const api::Revision& revision) {
             return revision_row(visit.collection(), revision);
           }));
  data.set("base_number", comparison.from);
  if (own.next != 0) {
    data.set("all_revisions_link",
             visit.link("log", {{"rev", visit.trimmed("to")}, {"without", visit.trimmed("from")}}));
  }
}

}  // namespace

Response revision_page(Visit& visit) {
  api::Revision revision = visit.resolved().revision;
  // A link to a branch's head may name a hidden revision.
  if (revision.last_visible) {
    revision = visit.call(api::Resolve{std::to_string(*revision.last_visible)}).revision;
  }
  if (revision.number == 0) {
    throw Error(Code::kNotFound, "there is no such revision", "", "pick one from the history");
  }
  const std::string_view message = trim(revision.message);
  Data data = revision_row(visit.collection(), revision);
  data.set("id", revision.id.hex());
  data.set("branch", revision.branch);
  data.set("review", revision.review);
  data.set("checks_html", check_badges(revision.checks).markup());
  data.set("body", trim(message.substr(first_line(message).size())));
  data.set("parents", rows_of(revision.parents, [](std::uint64_t parent) {
             return Data{{"parent", parent}};
           }));
  std::vector<api::Discussion> discussions =
      visit.call(api::ListDiscussions{revision.number}).items;
  std::ranges::reverse(discussions);
  const ShownChanges changes{revision.first_parent(), revision.number};
  DiffDiscussions placed(visit, changes.from, changes.to, std::move(discussions));
  add_changes(visit, changes, &placed, data);
  return visit.page("revision", fmt::format("Revision {}", revision.number), std::move(data));
}

Response compare_page(Visit& visit) {
  const bool is_asked = !visit.trimmed("from").empty();
  Data data{{"old_rev", visit.trimmed("from")},
            {"new_rev", visit.trimmed("to")},
            {"default_branch", visit.call(api::Resolve{}).branch},
            {"merge_base", visit.flag("merge_base") || !is_asked}};
  return page_with_filters(visit, "compare", "Compare", std::move(data), [&](Data& results) {
    if (!is_asked) {
      return;
    }
    const Comparison comparison = requested_comparison(visit);
    if (visit.flag("merge_base")) {
      add_branch_revisions(visit, comparison, results);
    }
    add_changes(visit, {comparison.from, comparison.to}, nullptr, results);
  });
}

}  // namespace flr::web
