// Asks the server about committed comments: notes, planned functions, stale comments, and words.
// Each waits, with progress, until the server has indexed the revision.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "flr-client/workcopy/context.h"
#include "lib/api/comment_calls.h"

namespace flr::client::operations {

struct CommentScope {
  std::optional<std::string> rev;  // Without it, the head of the working copy's branch.
  std::vector<std::string>
      paths;  // None means everything. One that the revision lacks is an error.
};

// The `revision` and `paths` of `filters` are ignored.
std::vector<api::NoteInfo> list_notes(const Context& context, const CommentScope& scope,
                                      api::ListNotes filters);
// What happened to one note, on every branch, oldest first.
std::vector<api::NoteStep> note_story(const Context& context, const std::string& id);

// With `written`, the functions that were once planned and now have code, instead of the others.
api::ListPlans::Reply list_plans(const Context& context, const CommentScope& scope, bool written);

// With `dismissed`, those that somebody has said are right, instead of the others.
std::vector<api::StaleInfo> list_stale(const Context& context, const CommentScope& scope,
                                       bool dismissed);
// The `revision` of `request` is ignored, and so are the paths of `scope`.
void dismiss_stale(const Context& context, const CommentScope& scope, api::DismissStale request);

std::vector<api::CommentMatch> search_comments(const Context& context, const CommentScope& scope,
                                               const std::string& words);

// Hands over Markdown in pieces: a title, the contents, and then what each file's comments say.
void write_docs(const Context& context, const CommentScope& scope,
                const std::function<void(std::string_view)>& take);

}  // namespace flr::client::operations
