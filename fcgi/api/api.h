// What the JSON API reads and does. A page's form runs the same function, and then goes on to a
// page. fcgi/static/openapi.json describes the fields.
#pragma once

#include "fcgi/visit.h"
#include "lib/api/comment_calls.h"
#include "lib/base/named_enum.h"
#include "lib/comments/part_diff.h"
#include "lib/remote/blame.h"

namespace flr::web {

using nymph::Value;

// How changes are shown. The names are the values of the field "view".
FLR_NAMED_ENUM(DiffView, kUnified, kSplit, kComments, kCode)

// questions.cpp: what a page and its API route both ask.
api::Log log_request(Visit& visit);
api::ListNotes notes_request(Visit& visit);
DiffView requested_view(const Visit& visit);
comments::Part part_asked_for(const Visit& visit);
// Throws kNotFound for a folder.
Entry file_asked_for(Visit& visit);
remote::Blame blame_asked_for(Visit& visit);
std::vector<api::CommentMatch> search_asked_for(Visit& visit);
std::uint64_t bytes_to_compare(const Change& change);
// These three set the visit's next page.
std::vector<Change> changes_page(Visit& visit, std::uint64_t from, std::uint64_t to);
std::string docs_markdown(Visit& visit);
Value audit_entries(Visit& visit);

// content.cpp
Value get_collections(Visit& visit);
Value get_collection(Visit& visit);
Response get_log(Visit& visit);
Value get_revision(Visit& visit);
Value get_comparison(Visit& visit);
Value get_files(Visit& visit);
Value put_file(Visit& visit);
Response get_blame(Visit& visit);
Value get_found_files(Visit& visit);
Value get_branches(Visit& visit);
Value get_tags(Visit& visit);

// teamwork.cpp
Value get_locks(Visit& visit);
Value put_lock(Visit& visit);
Value delete_lock(Visit& visit);
Value get_discussions(Visit& visit);
Value post_discussion(Visit& visit);
Value post_reply(Visit& visit);
Value patch_discussion(Visit& visit);
Value get_notes(Visit& visit);
Value get_story(Visit& visit);
Value get_planned(Visit& visit);
Value get_stale(Visit& visit);
Value patch_stale(Visit& visit);
Value get_search(Visit& visit);
Value get_docs(Visit& visit);

// access.cpp
Value post_collection(Visit& visit);
Value patch_collection(Visit& visit);
Value get_roles(Visit& visit);
Value put_role(Visit& visit);
Value delete_role(Visit& visit);
Value get_account(Visit& visit);
Value put_password(Visit& visit);
Value get_tokens(Visit& visit);
Value post_token(Visit& visit);
Value delete_token(Visit& visit);
Value get_users(Visit& visit);
Value post_user(Visit& visit);
Value patch_user(Visit& visit);

}  // namespace flr::web
