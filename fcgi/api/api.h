// The handlers of the JSON API, grouped by the file that defines them. Each is named after its HTTP
// method. static/openapi.json describes their fields.
//
// The forms on pages are sent to the same handlers; see Route::Action.
#pragma once

#include "fcgi/visit.h"
#include "lib/api/fetch_calls.h"
#include "lib/api/grep_calls.h"
#include "lib/api/review_calls.h"
#include "lib/api/shelf_calls.h"
#include "lib/base/named_enum.h"
#include "lib/comments/part_diff.h"
#include "lib/remote/blame.h"
#include "lib/remote/change_list.h"

namespace flr::web {

using nymph::Value;

// How changes are shown. The names are the values of the field "view".
FLR_NAMED_ENUM(DiffView, kUnified, kSplit, kComments, kCode)

// queries.cpp: reading a request's fields, and fetching what they ask for. Pages and API routes
// both use these, so that they take the same fields and give the same results.

// The call that the filters of the history stand for.
api::Log log_request(Visit& visit);
// The field "view". An unknown value counts as kUnified.
DiffView requested_view(const Visit& visit);
// Whether that view shows comments, code or both.
comments::Part requested_part(const Visit& visit);
// The file at "path" in the revision "rev", and its blame. A folder is kNotFound.
Entry requested_file(Visit& visit);
remote::Blame requested_blame(Visit& visit);
// How many bytes must be read to compare the two versions of a file.
std::uint64_t bytes_to_compare(const Change& change);

// The two revisions that the fields "from", "to" and "merge_base" ask to compare.
struct Comparison {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
  std::uint64_t named_from = 0;  // What "from" names. It differs from `from` for a merge base.
};
Comparison requested_comparison(Visit& visit);

inline constexpr std::size_t kFilesPerPage = 100;
// Up to `limit` changes, from the place that the fields "after" and "file" give.
remote::ChangeList requested_changes(Visit& visit, std::uint64_t from, std::uint64_t to,
                                     std::size_t limit);

// One page of the lines that match the field "q". It sets the visit's `next_page`.
api::Grep::Reply requested_lines(Visit& visit);

// Returns one page of entries, and sets the visit's `next_page`.
Value audit_entries(Visit& visit);

// The number of the revision that `rev` names: a number, an id, a branch or a tag.
std::uint64_t revision_number(Visit& visit, const std::string& rev);

// content.cpp
Value get_collections(Visit& visit);
Value get_collection(Visit& visit);
Response get_log(Visit& visit);
Value get_revision(Visit& visit);
Value get_comparison(Visit& visit);
Value get_files(Visit& visit);
Response get_blame(Visit& visit);
Value get_found_files(Visit& visit);
Value get_grep(Visit& visit);
Value get_branches(Visit& visit);
Value get_tags(Visit& visit);

// file_edits.cpp
// Commits the version of a file that an older revision has.
Value post_restore(Visit& visit);
// Renames the file.
Value patch_file(Visit& visit);
Value delete_file(Visit& visit);
Value post_edit(Visit& visit);

// chunk_uploads.cpp
Response find_missing_chunks(Visit& visit);
Response post_chunks(Visit& visit);

// upload_commit.cpp
Response commit_uploaded_files(Visit& visit);

// uploads.cpp
Value put_file(Visit& visit);
Response upload_from_form(Visit& visit);
// Tells the server which version the visitor has taken, as the base of their next upload.
void record_fetch(Visit& visit, const api::RecordFetch& fetch);
// Returns a function that does the same later, when the visit may be gone.
std::function<void()> fetch_recorder(Visit& visit, const api::RecordFetch& fetch);

// teamwork.cpp
Value get_locks(Visit& visit);
Value put_lock(Visit& visit);
Value delete_lock(Visit& visit);
Value dismiss_broken_locks(Visit& visit);
Value get_discussions(Visit& visit);
Value post_discussion(Visit& visit);
Value post_reply(Visit& visit);
Value patch_discussion(Visit& visit);

// roles.cpp
Value get_roles(Visit& visit);
Value get_access_of_user(Visit& visit);
Value put_role(Visit& visit);
Value delete_role(Visit& visit);

// groups.cpp
Value get_groups(Visit& visit);
Value post_group(Visit& visit);
Value patch_group(Visit& visit);
Value delete_group(Visit& visit);

// collections.cpp
Value post_collection(Visit& visit);
Value patch_collection(Visit& visit);
Value get_collection_states(Visit& visit);
Value patch_collection_state(Visit& visit);
Value erase_collection(Visit& visit);
Value get_usage(Visit& visit);

// belongings.cpp
// What one user holds in one collection.
struct Belongings {
  std::string collection;
  std::vector<api::LockInfo> locks;
  std::vector<api::ShelfInfo> shelves;
  // The unfinished ones that they wrote, or are asked to look at.
  std::vector<api::Review> reviews;
  bool is_unreadable = false;  // The collection is, so they may hold anything there.
};
// The user whom the field "name" names. Only for an admin of the server.
api::UserInfo requested_user(Visit& visit);
// For each collection in which they hold anything.
std::vector<Belongings> belongings_of(Visit& visit, const std::string& user);
Value get_user(Visit& visit);
Value delete_locks_of_user(Visit& visit);
Value delete_tokens_of_user(Visit& visit);
Value delete_shelf(Visit& visit);

// access.cpp
Value post_invitation(Visit& visit);
Value get_account(Visit& visit);
Value patch_account(Visit& visit);
Value put_password(Visit& visit);
Value get_tokens(Visit& visit);
Value post_token(Visit& visit);
Value delete_token(Visit& visit);
Value get_users(Visit& visit);
Value post_user(Visit& visit);
Value patch_user(Visit& visit);

}  // namespace flr::web
