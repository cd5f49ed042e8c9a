#include "flr-client/migrate/publish.h"

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_map>

#include "lib/api/object_calls.h"
#include "lib/base/pages.h"
#include "lib/base/progress.h"
#include "lib/base/text.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/remote/sending.h"

namespace flr::client {
namespace {

// Git does not record where a commit was made, so it counts for the first branch that has it.
std::unordered_map<Id, std::string_view> branches_of_commits(const ImportedHistory& history,
                                                             const api::ImportRefs& request) {
  std::unordered_map<Id, std::string_view> branches;
  const auto claim = [&](const Id& tip, std::string_view branch) {
    for (std::vector<Id> waiting = {tip}; !waiting.empty();) {
      const Id id = waiting.back();
      waiting.pop_back();
      if (branches.emplace(id, branch).second) {
        const std::vector<Id>& parents = history.commits.at(id).parents;
        waiting.insert(waiting.end(), parents.begin(), parents.end());
      }
    }
  };
  for (const api::WholeRef& ref : request.refs) {
    if (ref.name == std::string(api::kBranchPrefix) + request.default_branch) {
      claim(ref.revision, request.default_branch);
    }
  }
  for (const api::WholeRef& ref : request.refs) {
    if (ref.name.starts_with(api::kBranchPrefix)) {
      claim(ref.revision, std::string_view(ref.name).substr(api::kBranchPrefix.size()));
    }
  }
  for (const api::WholeRef& ref : request.refs) {
    claim(ref.revision, "");
  }
  return branches;
}

std::vector<Id> missing_of(const Server& server, std::span<const Id> ids) {
  std::vector<Id> missing;
  for (const auto page : pages_of(ids, api::kPageItems)) {
    const auto reply = server.call(api::FindMissing{{page.begin(), page.end()}});
    missing.insert(missing.end(), reply.ids.begin(), reply.ids.end());
  }
  return missing;
}

// Sends some from the front, and takes those off.
void send_revisions(const Server& server, std::deque<api::WholeRevision>& waiting) {
  api::ImportRevisions request{.key = api::new_key()};
  request.staged = remote::stage_changes(server.session(), request.key, waiting.front().changes);
  for (std::size_t changes = 0; const api::WholeRevision& revision : waiting) {
    changes += revision.changes.size();
    if (changes > api::kPageItems) {
      break;
    }
    request.revisions.push_back(revision);
  }
  const std::uint64_t done = server.call(std::move(request)).done;
  waiting.erase(waiting.begin(),
                waiting.begin() + std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(done), 1,
                                                             std::ssize(waiting)));
}

void send_refs(const Server& server, const api::ImportRefs& whole, Published& published) {
  api::ImportRefs page{.force = whole.force, .default_branch = whole.default_branch};
  std::size_t bytes = 0;
  for (const api::WholeRef& ref : whole.refs) {
    page.refs.push_back(ref);
    for (const api::Annotation& annotation : ref.annotations) {
      bytes += annotation.message.size();
    }
    if (page.refs.size() == api::kPageItems || bytes > api::kBatchBytes ||
        &ref == &whole.refs.back()) {
      const api::ImportRefs::Reply reply = server.call(page);
      published.moved += reply.moved;
      published.refused.insert(published.refused.end(), reply.refused.begin(), reply.refused.end());
      page.refs.clear();
      bytes = 0;
    }
  }
}

}  // namespace

Published publish_history(const Server& server, ImportedHistory& history,
                          const api::ImportRefs& request, Observer& observer) {
  constexpr std::size_t kRevisionsACall = 1000;
  const auto branches = branches_of_commits(history, request);
  std::erase_if(history.order, [&](const Id& id) {
    if (!branches.contains(id)) {
      history.differences["left out: no ref leads to this commit"].emplace(
          first_line(history.description(id).message));
    }
    return !branches.contains(id);
  });
  const std::vector<Id> missing = missing_of(server, history.order);

  Progress progress(observer, "Adding revisions", missing.size(), ProgressReport::Unit::kItems);
  std::deque<api::WholeRevision> waiting;
  for (auto next = missing.begin(); next != missing.end() || !waiting.empty();) {
    std::size_t bytes = 0;
    for (const api::WholeRevision& revision : waiting) {
      bytes += revision.message.size() + revision.changes.size() * sizeof(Change);
    }
    for (; next != missing.end() && waiting.size() < kRevisionsACall && bytes < api::kBatchBytes;
         ++next) {
      api::WholeRevision& revision = waiting.emplace_back(history.revision(*next));
      revision.branch = branches.at(*next);
      bytes += revision.message.size() + revision.changes.size() * sizeof(Change);
    }
    const std::size_t count = waiting.size();
    send_revisions(server, waiting);
    progress.advance(count - waiting.size());
  }

  Published published{.revisions = missing.size(), .known = history.order.size() - missing.size()};
  send_refs(server, request, published);
  return published;
}

}  // namespace flr::client
