// The page of one review. It leads with the comments, and ends with the code and the pictures.
#include "fcgi/api/reviews.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/diff_page.h"
#include "fcgi/views/review_comments.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/remote/reviews.h"

namespace flr::web {
namespace {

Data heading_data(const Visit& visit, const api::Review& review) {
  Data data = review_row(visit.collection(), review);
  data.set("head", review.head);
  data.set("merged", review.merged);
  data.set("ended_by", review.ended_by);
  data.set("has_ended", review.has_ended());
  data.set("revisions_link",
           visit.link("log", {{"rev", std::to_string(review.head)},
                              {"without", review.base == 0 ? "" : std::to_string(review.base)}}));
  return data;
}

void add_description(const Visit& visit, const api::Review& review, Data& data) {
  const auto html =
      review.description.empty() ? std::nullopt : formatted_markdown(visit, "", review.description);
  data.set("description_html", html.value_or(""));
  data.set("description", html ? "" : review.description);
}

void add_judgement(const api::GetReview::Reply& found, Data& data) {
  const api::Review& review = found.review;
  const auto verdict_row = [](const api::Verdict& verdict) {
    return Data{{"judge", verdict.user},
                {"words", api::verdict_in_words(verdict)},
                {"text", verdict.text},
                {"time", time_data(verdict.time)}};
  };
  data.set("verdicts", rows_of(review.verdicts, verdict_row));
  data.set("reviewers", fmt::format("{}", fmt::join(review.reviewers, ", ")));
  data.set("checks", rows_of(review.checks, [](const api::Check& check) {
             return Data{{"badge_html", check_badges({check}).markup()}, {"reporter", check.user}};
           }));
  data.set("conflicts", rows_of(found.conflicts, [](const std::string& path) {
             return Data{{"file", printable(path)}};
           }));
  data.set("obstacles", rows_of(found.obstacles, [](const std::string& text) {
             return Data{{"text", text}};
           }));
}

// Adds the forms that the visitor may use.
void add_review_forms(Visit& visit, const api::GetReview::Reply& found, Data& data) {
  const api::Review& review = found.review;
  const api::Open::Reply& opened = visit.opened();
  const std::string& user = visit.account().user;
  if (user.empty()) {
    return;
  }
  data.set("thread_form", form_data(visit, "thread"));
  data.set("max_bytes", api::kMaxPostBytes);
  const bool may_edit =
      opened.may_write && (user == review.author || opened.role >= api::Role::kWrite);
  data.set("may_reopen", may_edit && review.state == api::ReviewState::kClosed);
  if (review.has_ended()) {
    return;
  }

  if (found.may_judge) {
    data.set("verdict_form", form_data(visit, "verdict"));
  }
  if (may_edit) {
    data.set("may_change_state", true);
    data.set("is_draft", review.state == api::ReviewState::kDraft);
    data.set(
        "edit_form",
        form_with_values(visit, "edit",
                         {{"title", review.title},
                          {"description", review.description},
                          {"reviewers", fmt::format("{}", fmt::join(review.reviewers, ", "))}}));
  }
  if (opened.may_write && found.conflicts.empty() &&
      (found.obstacles.empty() || opened.role == api::Role::kAdmin)) {
    data.set("merge_form", form_data(visit, "merge"));
    data.set("may_delete_branch", opened.role >= api::Role::kWrite || review.author == opened.user);
  }
}

// Moves the discussions that are about no file out of `threads`.
nymph::Array take_conversation(Visit& visit, std::vector<api::Discussion>& threads) {
  nymph::Array rows;
  for (const api::Discussion& thread : threads) {
    if (thread.path.empty()) {
      rows.emplace_back(discussion_data(visit, thread));
    }
  }
  std::erase_if(threads, [](const api::Discussion& thread) { return thread.path.empty(); });
  return rows;
}

void add_review_changes(Visit& visit, const api::GetReview::Reply& found,
                        std::vector<api::Discussion> threads, Data& data) {
  const api::Review& review = found.review;
  ShownChanges changes{review.base, review.head};
  if (found.last_look != 0) {
    data.set("last_look", found.last_look);
    data.set("whole_link",
             visit.link_with({{"since", ""}, {"file", ""}, {"after", ""}, {"offset", ""}}));
    data.set("since_link",
             visit.link_with({{"since", "1"}, {"file", ""}, {"after", ""}, {"offset", ""}}));
  }
  if (found.last_look != 0 && visit.flag("since")) {
    data.set("is_since", true);
    remote::NewChanges news = remote::changes_since(visit.session(), review, found.last_look);
    data.set("starts_at_base", news.from != found.last_look);
    changes = {news.from, review.head, std::move(news.changes)};
  }
  DiffDiscussions discussions(visit, changes.from, changes.to, std::move(threads), &review);
  add_changes(visit, changes, &discussions, data);
}

void mark_seen(Visit& visit, const api::Review& review, bool is_front) {
  const bool saw_changes =
      visit.field("file").empty() && requested_view(visit) != DiffView::kComments;
  try {
    visit.call(api::MarkSeen{review.number, review.head, saw_changes, is_front});
  } catch (const Error& error) {
    // A server whose disk is full must still show the page.
    if (error.code() != Code::kNoSpace) {
      throw;
    }
  }
}

}  // namespace

Response review_page(Visit& visit) {
  const api::GetReview::Reply found = visit.call(api::GetReview{visit.number("number")});
  const api::Review& review = found.review;
  Data data = heading_data(visit, review);
  std::vector<api::Discussion> threads = requested_threads(visit);
  nymph::Array conversation = take_conversation(visit, threads);

  // A later page of the changes, or that of one file, has nothing else.
  const bool is_front = visit.field("after").empty() && visit.field("file").empty();
  if (is_front) {
    data.set("is_front", true);
    data.set("conversation", std::move(conversation));
    add_description(visit, review, data);
    add_review_comments(visit, review, data);
    add_judgement(found, data);
    add_review_forms(visit, found, data);
  }
  add_review_changes(visit, found, std::move(threads), data);
  // A verdict is about the changes that its author has looked at, so those never change by
  // themselves.
  make_live(visit, data, fmt::format("{} {}", review.base, review.head));
  if (!visit.account().user.empty() && !visit.request.is_refresh) {
    mark_seen(visit, review, is_front);
  }
  data.set("on_reviews", true);
  return visit.page("review", fmt::format("Review {}: {}", review.number, review.title),
                    std::move(data));
}

}  // namespace flr::web
