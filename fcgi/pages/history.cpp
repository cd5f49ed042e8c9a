// The list of revisions, and that of branches and tags.
#include "fcgi/api/api.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/pictures.h"
#include "fcgi/views/rows.h"
#include "lib/api/reading.h"
#include "lib/base/text.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kRevisionsAPage = 50;

// A search may read several of the server's pages before it has filled one of ours.
std::vector<api::Revision> page_of_revisions(Visit& visit, api::Log request) {
  constexpr int kMostCalls = 20;
  std::vector<api::Revision> revisions;
  for (int calls = 0; calls == 0 || (calls < kMostCalls && request.before != 0 &&
                                     revisions.size() < kRevisionsAPage);
       ++calls) {
    request.limit = kRevisionsAPage - revisions.size();
    api::Log::Reply page = visit.call(request);
    std::ranges::move(page.revisions, std::back_inserter(revisions));
    request.before = page.next;
  }
  visit.next_page =
      request.before == 0 ? "" : visit.link_with({{"before", std::to_string(request.before)}});
  return revisions;
}

}  // namespace

Response log_page(Visit& visit) {
  const api::Log request = log_request(visit);
  const std::vector<api::Revision> revisions = page_of_revisions(visit, request);
  const bool is_filtered =
      !request.path.empty() || !request.author.empty() || !request.text.empty();
  Lanes lanes;
  std::vector<LaneRow> lane_rows;
  for (std::size_t i = 0; i < revisions.size() && !is_filtered; ++i) {
    lane_rows.push_back(lanes.add(revisions[i].number, revisions[i].parents));
  }
  const std::vector<Html> pictures = lane_pictures(lane_rows);

  Data data = place_of(visit);
  std::map<std::uint64_t, nymph::Array> names;
  for (const nymph::Value& ref : data.find("refs")->as<nymph::Array>()) {
    names[ref.as<Data>().find("revision")->as<std::uint64_t>()].push_back(ref);
  }
  nymph::Array rows;
  for (const api::Revision& revision : revisions) {
    Data row = revision_row(visit.collection(), revision);
    row.set("graph_html", is_filtered ? "" : pictures[rows.size()].markup());
    row.set("names", std::move(names[revision.number]));
    rows.emplace_back(std::move(row));
  }
  data.set("revisions", std::move(rows));
  data.set("is_filtered", is_filtered || request.since || request.until);
  data.set("all", request.all_branches);
  data.set("filter", Data{{"path", visit.path()},
                          {"q", request.text},
                          {"author", request.author},
                          {"since", visit.field("since")},
                          {"until", visit.field("until")}});
  return visit.page("log", "History", std::move(data));
}

Response branches_page(Visit& visit) {
  nymph::Array branches;
  nymph::Array tags;
  std::vector<api::RefInfo> refs = api::all_refs(visit.session());
  std::ranges::stable_sort(refs, std::greater<>(),
                           [](const api::RefInfo& ref) { return ref.revision.number; });
  const std::size_t first = std::min<std::uint64_t>(visit.number("offset"), refs.size());
  const auto page = std::span(refs).subspan(
      first, std::min<std::size_t>(refs.size() - first, 4 * kRevisionsAPage));
  note_next_offset(visit, page.size(), refs.size());
  const std::string trunk = std::ranges::find_if(refs, &api::RefInfo::is_default)->name;
  for (const api::RefInfo& ref : page) {
    (ref.is_tag ? tags : branches)
        .emplace_back(
            Data{{"name", ref.name},
                 {"files_link", visit.link("files", {{"rev", ref.name}})},
                 {"exempt", ref.exempt},
                 {"compare_link",
                  ref.is_default ? "" : visit.link("compare", {{"from", trunk}, {"to", ref.name}})},
                 {"changed", ref.revision.number == 0
                                 ? nymph::Value()
                                 : nymph::Value(revision_row(visit.collection(), ref.revision))}});
  }
  return visit.page("branches", "Branches and tags",
                    {{"branches", std::move(branches)}, {"tags", std::move(tags)}});
}

}  // namespace flr::web
