// Notes and planned functions.
#include <set>

#include "flr-server/service/service.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using namespace comments;

api::NoteInfo describe_note(const Note& note) {
  return {note.id.text(), note.path, note.line, note.tag, note.owner, note.text, note.id.revision};
}

void add_openers(const Caller& caller, std::vector<api::NoteInfo>& notes) {
  caller.collection().read([&](Store& store) {
    std::map<std::uint64_t, Signature> authors;
    for (api::NoteInfo& note : notes) {
      const auto [author, is_new] = authors.try_emplace(note.opened);
      author->second = is_new ? store.history.revision(note.opened).author : author->second;
      note.author = author->second.name;
      note.time = author->second.time;
    }
  });
}

// Those whose last event in this history closed them. A merge may have kept one all the same.
std::vector<api::NoteInfo> closed_notes(IndexFile& index, const Ancestry& past,
                                        const Ancestry& line) {
  std::map<NoteId, api::NoteInfo> by_id;
  index.for_each_event(std::nullopt, [&](std::uint64_t revision, const NoteEvent& event) {
    if (past.contains(revision) && event.closes()) {
      api::NoteInfo& note = by_id[event.note.id] = describe_note(event.note);
      note.closed = revision;
      note.how = event_name(event.kind);
    }
  });
  index.for_each_file(line, PathSet(), [&](const Findings& findings) {
    for (const Note& note : findings.notes) {
      by_id.erase(note.id);
    }
  });
  std::vector<api::NoteInfo> notes;
  notes.reserve(by_id.size());
  for (auto& [id, note] : by_id) {
    notes.push_back(std::move(note));
  }
  std::ranges::stable_sort(notes, std::greater<>(), &api::NoteInfo::closed);
  return notes;
}

api::ListNotes::Reply list_notes(const Caller& caller, api::ListNotes& call) {
  const PathSet paths(call.paths);
  std::vector<api::NoteInfo> notes;
  caller.comments().read(call.revision, [&](IndexFile& index) {
    const Ancestry line = caller.first_parents(call.revision);
    if (call.closed) {
      notes = closed_notes(index, caller.ancestry(call.revision), line);
      return;
    }
    index.for_each_file(line, paths, [&](const Findings& findings) {
      std::ranges::transform(findings.notes, std::back_inserter(notes), describe_note);
    });
  });

  Tags tags;
  std::ranges::transform(call.tags, std::inserter(tags, tags.end()), ascii_upper);
  const std::string owner = folded(call.owner);
  std::erase_if(notes, [&](const api::NoteInfo& note) {
    return !paths.contains(note.path) || (!tags.empty() && !tags.contains(note.tag)) ||
           (!owner.empty() && folded(note.owner) != owner);
  });
  api::ListNotes::Reply reply{.total = notes.size()};
  reply.items = page_of(std::move(notes), call.offset, call.limit);
  add_openers(caller, reply.items);
  return reply;
}

api::NoteStory::Reply tell_story(const Caller& caller, api::NoteStory& call) {
  api::NoteStory::Reply reply;
  const std::uint64_t newest =
      caller.collection().read([](Store& store) { return store.history.count(); });
  caller.comments().read(newest, [&](IndexFile& index) {
    index.for_each_event(NoteId::parse(call.id).value_or(NoteId()), [&](std::uint64_t revision,
                                                                        const NoteEvent& event) {
      const api::Revision made =
          caller.collection().read([&](Store& store) { return store.history.summary(revision); });
      reply.steps.push_back({std::string(event_name(event.kind)), revision, made.branch,
                             made.author.name, made.author.time, describe_note(event.note)});
    });
  });
  if (reply.steps.empty()) {
    throw Error(Code::kNotFound, "there is no note " + quote(call.id), "",
                "'flr todo' lists the notes with their ids");
  }
  return reply;
}

api::ListPlans::Reply list_plans(const Caller& caller, api::ListPlans& call) {
  const PathSet paths(call.paths);
  std::vector<api::PlanInfo> plans;
  std::uint64_t written = 0;
  caller.comments().read(call.revision, [&](IndexFile& index) {
    index.for_each_file(caller.first_parents(call.revision), paths, [&](const Findings& findings) {
      for (const Plan& plan : findings.plans) {
        plans.push_back({plan.path, plan.line, plan.name, plan.since});
      }
    });
    const Ancestry past = caller.ancestry(call.revision);
    for (auto rows = index.database.query("SELECT revision, path FROM written"); rows.next();) {
      written += past.contains(rows.number(0)) && paths.contains(rows.view(1)) ? 1 : 0;
    }
  });
  const std::uint64_t total = plans.size();
  return {page_of(std::move(plans), call.offset, call.limit), total, written};
}

api::Reindex::Reply reindex(const Caller& caller, api::Reindex& /*call*/) {
  caller.comments().rebuild();
  caller.audit("reindexed");
  return {caller.collection().read([](Store& store) { return store.history.count(); })};
}

}  // namespace

void add_note_methods(Service& service) {
  service.add(list_notes);
  service.add(tell_story);
  service.add(list_plans);
  service.add(reindex);
}

}  // namespace flr::server
