// The list of a collection's reviews, and a user's inbox.
#include <algorithm>
#include <functional>

#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/remote/reviews.h"

namespace flr::web {
namespace {

// Keeps the warnings of an operation, for a page to show.
struct WarningList : Observer {
  void notice(const Notice& notice) override { rows.emplace_back(Data{{"text", notice.text}}); }

  nymph::Array rows;
};

// The form that opens a review. A link with ?source=BRANCH unfolds it.
Data open_form(Visit& visit) {
  constexpr std::size_t kMaxSuggested = 50;
  Data form = form_with_values(
      visit, "review",
      {{"source", visit.field("source")}, {"target", visit.call(api::Resolve{}).branch}});
  nymph::Array branches;
  for (const api::RefInfo& ref : visit.call(api::ChooseRefs{kMaxSuggested}).refs) {
    if (!ref.is_tag) {
      branches.emplace_back(Data{{"name", ref.name}});
    }
  }
  form.set("branches", std::move(branches));
  form.set("is_unfolded", visit.refusal || !visit.field("source").empty());
  return form;
}

Data inbox_data(const std::string& collection, const api::ReadInbox::Reply& inbox) {
  const auto item_row = [&](const api::InboxItem& item) {
    return Data{{"actor", item.actor},
                {"deed", api::deed_in_words(item)},
                {"link", api::dashboard_page(collection, item)},
                {"file", printable(item.path)},
                {"text", item.text},
                {"is_read", item.is_read},
                {"time", time_data(item.time)}};
  };
  const bool has_unread = !std::ranges::all_of(inbox.items, &api::InboxItem::is_read);
  return {{"name", collection},
          {"reviews", rows_of(inbox.waiting, std::bind_front(review_row, collection))},
          {"items", rows_of(inbox.items, item_row)},
          {"newest_unread", has_unread ? inbox.items.front().number : 0}};
}

}  // namespace

Response reviews_page(Visit& visit) {
  constexpr std::uint64_t kReviewsPerPage = 50;
  const auto found =
      visit.call(api::ListReviews{visit.flag("all"), "", visit.number("offset"), kReviewsPerPage});
  link_next_offset(visit, found.items.size(), found.total);
  Data data{{"reviews", rows_of(found.items, std::bind_front(review_row, visit.collection()))},
            {"all", visit.flag("all")}};
  if (visit.opened().may_write) {
    data.set("open_form", open_form(visit));
  }
  make_live(visit, data);
  return visit.page("reviews", "Reviews", std::move(data));
}

Response inbox_page(Visit& visit) {
  visit.require_login();
  Data data{{"all", visit.flag("all")}};
  make_live(visit, data);
  WarningList warnings;
  nymph::Array inboxes;
  for (const auto& [collection, inbox] :
       remote::read_inboxes(visit.session(), visit.flag("all"), warnings)) {
    inboxes.emplace_back(inbox_data(collection, inbox));
  }
  data.set("inboxes", std::move(inboxes));
  data.set("warnings", std::move(warnings.rows));
  return visit.page("inbox", "Inbox", std::move(data));
}

}  // namespace flr::web
