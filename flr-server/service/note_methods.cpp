// Notes and planned functions.
#include <set>

#include "flr-server/service/service.h"
#include "lib/api/comment_calls.h"
#include "lib/api/summary_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using namespace comments;

api::NoteInfo describe_note(const Note& note) {
  return {note.id.text(), note.path, note.line, note.tag, note.owner, note.text, note.id.revision};
}

// Each revision's, read once.
class Authors {
 public:
  explicit Authors(const Caller& caller) : caller_(caller) {}

  const Signature& of(std::uint64_t revision) {
    const auto [found, is_new] = known_.try_emplace(revision);
    if (is_new) {
      found->second = caller_.collection().read(
          [&](Store& store) { return store.history.summary(revision).author; });
    }
    return found->second;
  }

 private:
  const Caller& caller_;
  std::map<std::uint64_t, Signature> known_;
};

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
  if (by_id.empty()) {
    return {};
  }
  index.for_each_file(line, PathSet(), IndexFile::Holding::kNotes, [&](const Findings& findings) {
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

std::vector<api::NoteInfo> notes_in_paths(const Caller& caller, const api::ListNotes& call,
                                          bool closed) {
  const PathSet paths(call.paths);
  std::vector<api::NoteInfo> notes;
  const auto read = [&](IndexFile& index) {
    const Ancestry line = caller.first_parents(call.revision);
    if (closed) {
      notes = closed_notes(index, caller.ancestry(call.revision), line);
      std::erase_if(notes, [&](const api::NoteInfo& note) { return !paths.contains(note.path); });
      return;
    }
    index.for_each_file(line, paths, IndexFile::Holding::kNotes, [&](const Findings& findings) {
      std::ranges::transform(findings.notes, std::back_inserter(notes), describe_note);
    });
  };
  caller.comments().read(call.revision, read,
                         std::chrono::milliseconds(call.is_aside ? 300 : 2000));
  return notes;
}

void apply_filters(const api::ListNotes& call, Authors& authors,
                   std::vector<api::NoteInfo>& notes) {
  Tags tags;
  std::ranges::transform(call.tags, std::inserter(tags, tags.end()), ascii_upper);
  const auto fits = [](const std::string& wanted, const std::string& name) {
    return wanted.empty() || folded(wanted) == folded(name);
  };
  std::erase_if(notes, [&](const api::NoteInfo& note) {
    return (!tags.empty() && !tags.contains(note.tag)) || !fits(call.owner, note.owner) ||
           (!call.user.empty() &&
            !fits(call.user, note.owner.empty() ? authors.of(note.opened).name : note.owner));
  });
}

api::ListNotes::Reply list_notes(const Caller& caller, api::ListNotes& call) {
  Authors authors(caller);
  std::vector<api::NoteInfo> notes = notes_in_paths(caller, call, call.closed);
  apply_filters(call, authors, notes);
  api::ListNotes::Reply reply{.total = notes.size()};
  reply.items = page_of(std::move(notes), call.offset, call.limit);
  for (api::NoteInfo& note : reply.items) {
    note.author = authors.of(note.opened).name;
    note.time = authors.of(note.opened).time;
  }
  return reply;
}

std::vector<api::NoteCount> counts_of(const std::vector<api::NoteInfo>& notes,
                                      std::string api::NoteInfo::*key) {
  constexpr std::size_t kMostNames = 200;
  std::map<std::string, std::uint64_t> by_name;
  for (const api::NoteInfo& note : notes) {
    by_name[note.*key] += note.closed == 0 ? 1 : 0;
  }
  by_name.erase("");
  std::vector<api::NoteCount> counts;
  counts.reserve(by_name.size());
  for (const auto& [name, open] : by_name) {
    counts.push_back({name, open});
  }
  std::ranges::stable_sort(counts, std::greater<>(), &api::NoteCount::open);
  return page_of(std::move(counts), 0, kMostNames);
}

// `events` are times, each with whether it closed a note.
std::vector<api::NotePeriod> periods_of(const std::vector<std::pair<std::int64_t, bool>>& events) {
  constexpr std::int64_t kPeriods = 40;
  std::vector<api::NotePeriod> periods;
  if (events.empty()) {
    return periods;
  }
  const auto [first, last] = std::ranges::minmax(events);
  const std::int64_t last_day = last.first / api::kDaySeconds;
  const std::int64_t days = (last_day - first.first / api::kDaySeconds) / kPeriods + 1;
  for (std::int64_t left = kPeriods; left > 0; --left) {
    periods.push_back({(last_day + 1 - left * days) * api::kDaySeconds});
  }
  for (const auto& [time, closes] : events) {
    api::NotePeriod& period =
        periods.at(kPeriods - 1 - (last_day - time / api::kDaySeconds) / days);
    ++(closes ? period.closed : period.opened);
  }
  return periods;
}

api::SumUpNotes::Reply sum_up_notes(const Caller& caller, api::SumUpNotes& call) {
  std::vector<api::NoteInfo> notes = notes_in_paths(caller, call, false);
  std::ranges::move(notes_in_paths(caller, call, true), std::back_inserter(notes));
  api::SumUpNotes::Reply reply{.tags = counts_of(notes, &api::NoteInfo::tag),
                               .owners = counts_of(notes, &api::NoteInfo::owner)};
  Authors authors(caller);
  apply_filters(call, authors, notes);
  std::vector<std::pair<std::int64_t, bool>> events;
  for (const api::NoteInfo& note : notes) {
    ++(note.closed == 0 ? reply.open : reply.closed);
    events.emplace_back(authors.of(note.opened).time, false);
    if (note.closed != 0) {
      events.emplace_back(authors.of(note.closed).time, true);
    }
  }
  reply.periods = periods_of(events);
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
    index.for_each_file(caller.first_parents(call.revision), paths, IndexFile::Holding::kPlans,
                        [&](const Findings& findings) {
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
  service.add(sum_up_notes);
  service.add(tell_story);
  service.add(list_plans);
  service.add(reindex);
}

}  // namespace flr::server
