// The page that shows what takes the room in a collection.
#include "fcgi/pages/pages.h"
#include "lib/api/collection_calls.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::web {

Response usage_page(Visit& visit) {
  const api::MeasureUsage::Reply usage = visit.call(api::MeasureUsage{visit.path()});
  const auto row = [&](const api::PathUsage& item) {
    return Data{{"name", printable(item.path) + (item.is_folder ? "/" : "")},
                {"link", visit.link(item.is_folder ? "usage" : "log", {{"path", item.path}})},
                {"stored", human_bytes(item.stored_bytes)},
                {"share", item.stored_bytes},
                {"versions", count_of(item.versions, "version")},
                {"size", item.size == 0 ? "" : human_bytes(item.size)}};
  };
  const bool is_counted = usage.counted == usage.revisions;
  Response page = visit.page(
      "usage", "Storage",
      {{"on_settings", true},
       {"state", api::state_in_words(usage.collection)},
       {"folder", printable(visit.path())},
       {"up_link", visit.link("usage", {{"path", std::string(parent_path(visit.path()))}})},
       {"is_counted", is_counted},
       {"counted", usage.counted},
       {"revisions", usage.revisions},
       {"total", human_bytes(usage.total.stored_bytes)},
       {"total_bytes", usage.total.stored_bytes},
       {"by_item", Data{{"rows", rows_of(usage.items, row)}}},
       {"by_file", Data{{"rows", rows_of(usage.largest, row)}}}});
  if (!is_counted) {
    visit.is_incomplete = true;
    page.headers["Refresh"] = "0";
  }
  return page;
}

}  // namespace flr::web
