// The JSON that `flr --json` and the dashboard's API share. Scripts rely on these keys.
#pragma once

#include <string>

#include "lib/api/access_calls.h"
#include "lib/api/account_calls.h"
#include "lib/api/branch_calls.h"
#include "lib/api/collection_calls.h"
#include "lib/api/comment_calls.h"
#include "lib/api/discussion_calls.h"
#include "lib/api/event_calls.h"
#include "lib/api/grep_calls.h"
#include "lib/api/group_calls.h"
#include "lib/api/history_calls.h"
#include "lib/api/inbox_calls.h"
#include "lib/api/shelf_calls.h"
#include "lib/api/webhook_calls.h"
#include "lib/comments/remark.h"
#include "lib/content/patch.h"
#include "lib/remote/blame.h"
#include "lib/remote/reviews.h"

namespace flr {

// Returns compact JSON that is safe on a terminal. Bytes that are not UTF-8 appear as the text
// \xNN.
std::string to_json(const nymph::Value& value);

// Parses one JSON object, and returns each field's value as text. Throws kInvalid if it is not an
// object, or if it holds an array or another object.
std::map<std::string, std::string, std::less<>> fields_from_json(std::string_view json);

// Returns null for an empty string.
nymph::Value text_or_null(const std::string& text);
// Returns null for 0.
nymph::Value number_or_null(std::uint64_t number);

nymph::Struct json_of(const api::CollectionInfo& collection);
nymph::Struct json_of(const api::Revision& revision);
nymph::Struct json_of(const Change& change);
nymph::Struct json_of(const api::LockInfo& lock);
nymph::Struct json_of(const api::RefInfo& ref);
nymph::Struct json_of(const api::ShelfInfo& shelf);
nymph::Struct json_of(const api::Grant& grant);
nymph::Struct json_of(const api::FolderAccess& folder);
nymph::Struct json_of(const api::ExplainAccess::Reply& access);
nymph::Struct json_of(const api::GroupMember& member);
nymph::Struct json_of(const api::Group& group);
nymph::Struct json_of(const api::Invite::Reply& invitation);
nymph::Struct json_of(const api::CollectionState& state);
nymph::Struct json_of(const api::PathUsage& usage);
nymph::Struct json_of(const api::MeasureUsage::Reply& usage);
nymph::Struct json_of(const api::UserInfo& user);
nymph::Struct json_of(const api::TokenInfo& token);
nymph::Struct json_of(const api::AuditEntry& entry);
nymph::Struct json_of(const api::NoteInfo& note);
nymph::Struct json_of(const api::NoteStep& step);
nymph::Struct json_of(const api::PlanInfo& plan);
nymph::Struct json_of(const api::StaleInfo& stale);
nymph::Struct json_of(const api::CommentMatch& match);
nymph::Struct json_of(const Remark& remark);
nymph::Struct json_of(const api::Check& check);
nymph::Struct json_of(const api::GrepMatch& match);
nymph::Struct json_of(const api::FolderChange& folder);
nymph::Struct json_of(const api::Item& item);
// Includes the lines that were added and removed.
nymph::Struct json_of(const FileDiff& diff);
nymph::Struct json_of(const remote::BlamedLine& line);
nymph::Struct json_of(const api::Discussion& discussion);
nymph::Struct json_of(const api::ListAccess::Reply& access);
nymph::Struct json_of(const Error& error);
nymph::Struct json_of(const std::string& collection, const api::Event& event);
nymph::Struct json_of(const api::Protection& protection);
nymph::Struct json_of(const api::Verdict& verdict);
nymph::Struct json_of(const api::Review& review);
nymph::Struct json_of(const api::ReviewRemark& remark);
nymph::Struct json_of(const api::MergeReview::Reply& merged);
nymph::Struct json_of(const api::Webhook& webhook);
nymph::Struct json_of(const api::Delivery& delivery);

// A review with all that its page says, apart from its changes.
nymph::Struct review_json(const api::GetReview::Reply& found,
                          const api::ReviewComments::Reply& comments,
                          const remote::Departures& departures,
                          const std::vector<api::Discussion>& threads);

// A user's inboxes, by the names of their collections.
nymph::Struct inbox_json(const std::map<std::string, api::ReadInbox::Reply>& inboxes);

// Writes a blame as a JSON array and a line ending. It is written in pieces, because it may have
// millions of lines.
void write_json(const remote::Blame& blame, const std::function<void(std::string_view)>& write);

template <typename T>
nymph::Array json_of(const std::vector<T>& items) {
  nymph::Array values;
  for (const T& item : items) {
    values.emplace_back(json_of(item));
  }
  return values;
}

}  // namespace flr
