// What the command line, the app and the dashboard all do with reviews, in several calls.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "lib/api/inbox_calls.h"
#include "lib/base/observer.h"
#include "lib/content/patch.h"
#include "lib/remote/session.h"

namespace flr::remote {

// Creates a branch at `revision` for a commit that is to be reviewed, and returns its name. That is
// made of the user's name and the message's first words, as in "ana/ramp-the-motor". Everyone sees
// the names of branches, so random digits stand for those words in a collection that hides folders.
std::string create_review_branch(const Session& session, const std::string& user,
                                 std::string_view message, std::uint64_t revision);

// The request for a review that a commit's message describes.
api::OpenReview review_request(const std::string& source, const std::string& target,
                               std::string_view message);

struct NewChanges {
  std::uint64_t from = 0;
  std::vector<Change> changes;  // From there to the review's head, in byte order of the paths.
};

// What is new in a review since its head was `revision`, without the files that only came with a
// merge of the target. If such a merge touched a file of the review, it may have dropped the
// target's change, which no comparison of the two heads shows. The changes then start at the base.
NewChanges changes_since(const Session& session, const api::Review& review, std::uint64_t revision);

// The head at the newest approval of the plan that counts, or 0.
std::uint64_t approved_plan(const api::Review& review);

struct Departures {
  std::vector<FileDiff> files;  // Only their comments.
  bool is_complete = true;      // False if there were too many files to compare them all.
};

// How the comments have changed since the plan was approved. It reads a bounded amount.
Departures departures_from_plan(const Session& session, const api::Review& review);

// The user's inboxes that have anything, by collection. With a session on no collection, it reads
// all that they can. One that cannot be read is a warning.
std::map<std::string, api::ReadInbox::Reply> read_inboxes(const Session& session, bool all,
                                                          Observer& observer);

}  // namespace flr::remote
