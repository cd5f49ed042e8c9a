// The history page, and the page of branches and tags.
#include "fcgi/api/api.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/previews.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"
#include "lib/remote/reading.h"
#include "lib/web/charts.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kRevisionsPerPage = 50;
constexpr std::uint64_t kRefsPerPage = 200;

// Each call searches only a part of the history, so filling one page may take several calls.
std::vector<api::Revision> page_of_revisions(Visit& visit, api::Log request) {
  constexpr int kMaxCalls = 20;
  std::vector<api::Revision> revisions;
  for (int calls = 0; calls == 0 || (calls < kMaxCalls && request.before != 0 &&
                                     revisions.size() < kRevisionsPerPage);
       ++calls) {
    request.limit = kRevisionsPerPage - revisions.size();
    api::Log::Reply page = visit.call(request);
    std::ranges::move(page.revisions, std::back_inserter(revisions));
    request.before = page.next;
  }
  if (request.before != 0) {
    link_next_page(visit, "before", std::to_string(request.before));
  }
  return revisions;
}

// A revision that a branch or tag points at gets a badge with that name.
std::map<std::uint64_t, Html> ref_badges(Visit& visit,
                                         const std::vector<api::Revision>& revisions) {
  api::ChooseRefs request{.limit = kRefsPerPage};
  for (const api::Revision& revision : revisions) {
    request.revisions.push_back(revision.number);
  }
  std::map<std::uint64_t, Html> badges;
  for (const api::RefInfo& ref : visit.call(std::move(request)).refs) {
    badges[ref.revision.number].add(R"( <span class="badge">{}</span>)", ref.name);
  }
  return badges;
}

// Whether the page is the history of one file on a branch, which the visitor may change.
bool offers_restoring(Visit& visit) {
  return !visit.path().empty() && visit.resolved().is_branch && visit.may_write_to(visit.path()) &&
         !remote::folder_test(visit.session(), visit.revision())(visit.path());
}

// The button sends the form in log.html.
Html restore_button(std::uint64_t revision) {
  Html button;
  return button.add(
      R"(<button form="restore" name="version" value="{0}" aria-label="Restore the version of revision {0}">Restore</button>)",
      revision);
}

void add_history_rows(Visit& visit, Data& data) {
  const api::Log request = log_request(visit);
  const std::vector<api::Revision> revisions = page_of_revisions(visit, request);
  const bool is_filtered = !request.path.empty() || !request.author.empty() ||
                           !request.words.empty() || request.without != 0;

  // A filtered history has gaps, so it gets no graph of branches.
  Lanes lanes;
  std::vector<LaneRow> lane_rows;
  for (std::size_t i = 0; i < revisions.size() && !is_filtered; ++i) {
    lane_rows.push_back(lanes.add(revisions[i].number, revisions[i].parents));
  }
  const std::vector<Html> graph = branch_graph(lane_rows);

  std::map<std::uint64_t, Html> badges = ref_badges(visit, revisions);
  for (const api::Revision& revision : revisions) {
    badges[revision.number].add("{}", check_badges(revision.checks));
  }
  // The newest revision of the whole history made the present version, or deleted the file.
  const bool may_restore = offers_restoring(visit);
  const bool starts_at_newest = request.before == 0 && request.author.empty() &&
                                request.words.empty() && !request.until && !request.all_branches;
  if (may_restore) {
    Data form = form_data(visit, "restore");
    form.set("action", visit.link("restore/" + visit.path()));
    form.set("branch", visit.resolved().branch);
    form.set("newest", visit.revision());
    data.set("restore", std::move(form));
  }

  Html rows;
  const std::string base = visit.link("");
  for (std::size_t i = 0; i < revisions.size(); ++i) {
    const api::Revision& revision = revisions[i];
    rows.add(
        R"(<li>{0}<span class="main"><a href="{1}/rev/{2}">{3}</a>{4}</span><span class="facts">)"
        R"(#{2} · {5} · <time datetime="{6}" title="{6}">{7}</time></span>{8}</li>)"
        "\n",
        is_filtered ? Html() : graph[i], base, revision.number, subject_of(revision),
        badges[revision.number], revision.author.name, rfc3339(revision.author.time),
        age(revision.author.time),
        may_restore && (i > 0 || !starts_at_newest) ? restore_button(revision.number) : Html());
  }
  data.set("rows_html", rows.markup());
  data.set("strip", version_strip(visit));
  data.set("is_filtered", is_filtered || request.since || request.until);
}

}  // namespace

Response log_page(Visit& visit) {
  Data data = location_data(visit);
  data.set("all", visit.flag("all"));
  data.set("full", visit.flag("full"));
  Data filter{{"path", visit.path()}};
  for (const char* name : {"q", "author", "since", "until", "without"}) {
    filter.set(name, visit.trimmed(name));
  }
  data.set("filter", std::move(filter));
  return page_with_filters(visit, "log", "History", std::move(data),
                           [&](Data& results) { add_history_rows(visit, results); });
}

Response branches_page(Visit& visit) {
  nymph::Array branches;
  nymph::Array tags;
  std::vector<api::RefInfo> refs = remote::all_refs(visit.session());
  std::ranges::stable_sort(refs, std::greater<>(), [](const api::RefInfo& ref) {
    return std::tuple(ref.is_default, !ref.is_tag, ref.revision.number);
  });
  const std::size_t first = std::min<std::uint64_t>(visit.number("offset"), refs.size());
  const auto page =
      std::span(refs).subspan(first, std::min<std::size_t>(refs.size() - first, kRefsPerPage));
  link_next_offset(visit, page.size(), refs.size());
  const std::string default_branch = std::ranges::find_if(refs, &api::RefInfo::is_default)->rev;
  const std::vector<api::Protection> protections = visit.call(api::ListProtections{}).items;
  std::map<std::string, std::uint64_t> reviews;
  for (const api::Review& review : visit.call(api::ListReviews{}).items) {
    reviews.emplace(review.source, review.number);
  }
  for (const api::RefInfo& ref : page) {
    const std::uint64_t review = ref.is_tag ? 0 : reviews[ref.name];
    const bool is_protected =
        !ref.is_tag && std::ranges::count(protections, ref.name, &api::Protection::branch) > 0;
    const bool offers_review =
        !ref.is_tag && !ref.is_default && review == 0 && visit.opened().may_write;
    // A branch is compared for what it adds, and a tag for what has happened since.
    const std::string compare_link =
        visit.link("compare", {{"from", ref.is_tag ? ref.rev : default_branch},
                               {"to", ref.is_tag ? default_branch : ref.rev},
                               {"merge_base", "1"}});
    (ref.is_tag ? tags : branches)
        .emplace_back(Data{
            {"name", ref.name},
            {"files_link", visit.link("files", {{"rev", ref.rev}})},
            {"exempt", ref.exempt},
            {"is_protected", is_protected},
            {"review", review},
            {"review_link", offers_review ? visit.link("reviews", {{"source", ref.name}}) : ""},
            {"is_default", ref.is_default},
            {"compare_link", ref.is_default ? "" : compare_link},
            {"changed", ref.revision.number == 0
                            ? nymph::Value()
                            : nymph::Value(revision_row(visit.collection(), ref.revision))}});
  }
  return visit.page("branches", "Branches and tags",
                    {{"branches", std::move(branches)}, {"tags", std::move(tags)}});
}

}  // namespace flr::web
