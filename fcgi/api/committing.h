// What all commits from the dashboard and its API share.
#pragma once

#include "fcgi/visit.h"

namespace flr::web {

using nymph::Value;

// The file at the request's path, or nullopt if the revision has nothing there. Throws for a
// folder.
std::optional<Entry> file_in_revision(Visit& visit, std::uint64_t revision);

// A commit without changes, from the fields "branch", "message" and "keep_lock".
api::Commit begin_commit(Visit& visit);

// Stands for content that has not arrived yet, and will replace `base`.
Entry placeholder(const std::optional<Entry>& base, std::uint64_t size);
// Throws if the commit would be refused, so that this is known before a long upload.
void check_commit(Visit& visit, api::Commit commit);

struct Landed : api::Committed {
  std::string branch;
  std::uint64_t review = 0;
};
// With the field "review", the commit goes to a new branch, and a review of that is opened.
Landed land(Visit& visit, api::Commit commit);

// Two absent files count as the same.
bool has_same_content(const std::optional<Entry>& one, const std::optional<Entry>& other);
Error nothing_changed();
// For example: "its last change is revision 7 by alice, 2 hours ago: Reroute".
std::string last_change_in_words(Visit& visit, const std::string& path, std::uint64_t head);
// The refusal of an upload over a version that the user has not seen. `was_taken` tells whether
// they have seen any, and `exists` whether the head has the file.
Error would_lose_work(Visit& visit, const std::string& path, std::uint64_t head, bool was_taken,
                      bool exists);

Value committed_json(const Landed& outcome);
// The sentences that follow the confirmation of a commit.
std::string remarks_on(const Landed& outcome);
// Tells a page's script where to go next, and sends the visit's confirmation there.
Response upload_reply(Visit& visit);

}  // namespace flr::web
