#include "flr-client/operations/comments.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-client/operations/calls.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/progress.h"
#include "lib/comments/markdown.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/remote/documentation.h"
#include "lib/remote/reading.h"
#include "lib/remote/session.h"
#include "lib/remote/waiting.h"

namespace flr::client::operations {
namespace {

// A scope as the server takes it. Once it is made, the working copy is no longer locked.
struct OpenScope {
  OpenScope(const Context& context, const CommentScope& scope)
      : copy(context, WorkingCopy::Use::kRead),
        session(copy.server().session()),
        revision(copy.revision_or_own(scope.rev.value_or(copy.position().branch))),
        paths(copy.checked_paths(scope.paths)) {
    copy.unlock();
  }

  // Throws kNotFound for a path that the revision lacks, which an empty answer would hide.
  void require_paths() const {
    for (const std::string& path : paths) {
      remote::require_path(session, revision, path);
    }
  }

  WorkingCopy copy;
  const remote::Session& session;
  const std::uint64_t revision;
  const std::vector<std::string> paths;
};

}  // namespace

std::vector<api::NoteInfo> list_notes(const Context& context, const CommentScope& scope,
                                      api::ListNotes filters) {
  const OpenScope open(context, scope);
  filters.revision = open.revision;
  filters.paths = open.paths;
  std::vector<api::NoteInfo> notes =
      remote::all_pages(open.session, filters, context.observer).items;
  // A closed note may be in a file that is gone, so a path that has one need not exist.
  for (const std::string& path : open.paths) {
    const auto is_in_path = [&](const api::NoteInfo& note) { return is_within(note.path, path); };
    if (std::ranges::none_of(notes, is_in_path)) {
      remote::require_path(open.session, open.revision, path);
    }
  }
  return notes;
}

std::vector<api::NoteStep> note_story(const Context& context, const std::string& id) {
  std::vector<api::NoteStep> steps;
  with_session(context, [&](const remote::Session& session) {
    steps = remote::when_indexed(session, api::NoteStory{id}, context.observer).steps;
  });
  return steps;
}

api::ListPlans::Reply list_plans(const Context& context, const CommentScope& scope, bool written) {
  const OpenScope open(context, scope);
  open.require_paths();
  return remote::all_pages(
      open.session,
      api::ListPlans{.revision = open.revision, .paths = open.paths, .lists_written = written},
      context.observer);
}

std::vector<api::StaleInfo> list_stale(const Context& context, const CommentScope& scope,
                                       bool dismissed) {
  const OpenScope open(context, scope);
  open.require_paths();
  const api::ListStale call{open.revision, open.paths, dismissed};
  return remote::all_pages(open.session, call, context.observer).items;
}

void dismiss_stale(const Context& context, const CommentScope& scope, api::DismissStale request) {
  const OpenScope open(context, {scope.rev, {request.path}});
  request.revision = open.revision;
  request.path = open.paths.front();
  remote::when_indexed(open.session, request, context.observer);
}

std::vector<api::CommentMatch> search_comments(const Context& context, const CommentScope& scope,
                                               const std::string& words) {
  const OpenScope open(context, scope);
  open.require_paths();
  api::SearchComments call{open.revision, words, open.paths};
  std::vector<api::CommentMatch> matches;
  do {
    const auto page = remote::when_indexed(open.session, call, context.observer);
    call.after = page.next;
    matches.insert(matches.end(), page.matches.begin(), page.matches.end());
  } while (!call.after.empty());
  return matches;
}

void write_docs(const Context& context, const CommentScope& scope,
                const std::function<void(std::string_view)>& take) {
  const OpenScope open(context, scope);
  open.require_paths();
  const std::vector<Change> files = remote::source_files(open.session, open.revision, open.paths);
  std::uint64_t total = 0;
  for (const Change& file : files) {
    total += file.after->size;
  }

  // The contents come first, and list only the files that turn out to have comments.
  std::vector<std::string> paths;
  std::vector<std::string> sections;
  {
    Progress progress(context.observer, "Reading", total);
    remote::read_documentation(open.session, files,
                               [&](const Change& file, const comments::FileDocs& docs) {
                                 if (!docs.empty()) {
                                   paths.push_back(file.path);
                                   sections.push_back(remote::markdown_section(docs));
                                 }
                                 progress.advance(file.after->size);
                               });
  }
  take(fmt::format("# {}, revision {}\n\n", open.copy.url().collection, open.revision));
  if (paths.empty()) {
    take("No file here has a comment at its top, or right above a type or function.\n");
  } else if (paths.size() > 1) {
    take(comments::markdown_contents(paths));
  }
  for (const std::string& section : sections) {
    take(section);
  }
}

}  // namespace flr::client::operations
