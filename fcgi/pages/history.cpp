// The list of revisions.
#include <fmt/core.h>

#include "fcgi/pages/pages.h"
#include "lib/base/clock.h"
#include "lib/base/text.h"

namespace flr::web {

nymph::Struct revision_row(const Visit& visit, const api::Revision& revision) {
  constexpr std::size_t kMostSubjectBytes = 200;
  return {{"number", revision.number},
          {"link", visit.link(fmt::format("rev/{}", revision.number))},
          {"subject", first_line(revision.message).substr(0, kMostSubjectBytes)},
          {"author", revision.author.name},
          {"time", rfc3339(revision.author.time)},
          {"age", age(revision.author.time)}};
}

Response log_page(Visit& visit) {
  constexpr std::uint64_t kRevisionsAPage = 50;
  const api::Log call{.revision = visit.revision().number,
                      .path = visit.query("path"),
                      .before = visit.number("before"),
                      .limit = kRevisionsAPage};
  const api::Log::Reply page = visit.session().call(call);

  nymph::Array rows;
  for (const api::Revision& revision : page.revisions) {
    rows.emplace_back(revision_row(visit, revision));
  }
  nymph::Struct data{{"revisions", std::move(rows)}, {"path", printable(call.path)}};
  if (page.next != 0) {
    data.set("next_link", fmt::format("{}?rev={}&path={}&before={}", visit.link("log"),
                                      call.revision, url_escape(call.path), page.next));
  }
  return visit.page("log", "History", std::move(data));
}

}  // namespace flr::web
