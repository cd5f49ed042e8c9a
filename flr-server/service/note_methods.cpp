// Notes and planned functions.
#include <set>

#include "flr-server/comments/note_lists.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/comment_calls.h"
#include "lib/api/summary_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using namespace comments;

// Looks up the authors of revisions, reading each revision only once.
class Authors {
 public:
  explicit Authors(const Caller& caller) : caller_(caller) {}

  const Signature& of(std::uint64_t revision) {
    const auto [found, is_new] = known_.try_emplace(revision);
    if (is_new) {
      found->second = caller_.collection().read([&](Store& store) {
        const api::Revision shown = store.history.summary(revision);
        // A note that came out of a hidden file keeps its age, and nothing else of that time.
        const LensScope whole(store, nullptr);
        return shown.last_visible ? Signature{.name = "unknown",
                                              .time = store.history.summary(revision).author.time}
                                  : shown.author;
      });
    }
    return found->second;
  }

 private:
  const Caller& caller_;
  std::map<std::uint64_t, Signature> known_;
};

// Pointers into NoteLists, which must outlive it.
using NoteSelection = std::vector<const api::NoteInfo*>;

NoteSelection notes_in_paths(const api::ListNotes& call, std::initializer_list<NoteList> lists) {
  const PathSet paths(call.paths);
  NoteSelection notes;
  for (const NoteList& list : lists) {
    for (const api::NoteInfo& note : *list) {
      if (paths.is_everything() || paths.contains(note.path)) {
        notes.push_back(&note);
      }
    }
  }
  return notes;
}

// Whether the note's owners include all of the names, which are folded.
bool is_owned_by(const api::NoteInfo& note, const std::vector<std::string>& names) {
  return std::ranges::all_of(names, [&](const std::string& name) {
    return std::ranges::find(note.owners, name, folded) != note.owners.end();
  });
}

// The user's name and those of their groups, folded.
std::vector<std::string> names_of_user(const Caller& caller, const std::string& name) {
  std::vector<std::string> names = {folded(name)};
  if (caller.user && folded(caller.name()) == names[0]) {
    for (const std::string& group : caller.accounts().groups.names_for(*caller.user)) {
      names.push_back(folded(group));
    }
  }
  return names;
}

void apply_filters(const Caller& caller, const api::ListNotes& call, Authors& authors,
                   NoteSelection& notes) {
  Tags tags;
  for (const std::string& tag : call.tags) {
    tags.insert(ascii_upper(trim(tag)));
  }
  const std::vector<std::string> owners = owners_in(folded(call.owner));
  const std::string user = folded(call.user);
  const std::vector<std::string> names = names_of_user(caller, call.user);
  const auto is_for_user = [&](const api::NoteInfo& note) {
    const auto owns_it = [&](const std::string& name) { return is_owned_by(note, {name}); };
    return note.owners.empty() ? folded(authors.of(note.opened).name) == user
                               : std::ranges::any_of(names, owns_it);
  };
  std::erase_if(notes, [&](const api::NoteInfo* note) {
    return (!tags.empty() && !tags.contains(note->tag)) || !is_owned_by(*note, owners) ||
           (!user.empty() && !is_for_user(*note));
  });
}

api::ListNotes::Reply list_notes(const Caller& caller, api::ListNotes& call) {
  const NoteList list = list_of_notes(caller.collection(), caller.comments(), call, call.closed);
  NoteSelection notes = notes_in_paths(call, {list});
  Authors authors(caller);
  apply_filters(caller, call, authors, notes);

  api::ListNotes::Reply reply{.total = notes.size()};
  for (const api::NoteInfo* chosen : page_of(std::move(notes), call.offset, call.limit)) {
    api::NoteInfo& note = reply.items.emplace_back(*chosen);
    note.author = authors.of(note.opened).name;
    note.time = authors.of(note.opened).time;
    if (note.closed != 0) {
      note.closed_by = authors.of(note.closed).name;
      note.closed_time = authors.of(note.closed).time;
    }
  }
  return reply;
}

// Counts the notes under each name that `names_of` gives, highest count of open notes first. Names
// that differ only in letter case are one, under the spelling that comes first.
template <typename NamesOf>
std::vector<api::NoteCount> counts_of(const NoteSelection& notes, NamesOf names_of) {
  constexpr std::size_t kMaxNames = 200;
  std::map<std::string, api::NoteCount> by_name;
  for (const api::NoteInfo* note : notes) {
    std::set<std::string> seen;
    for (const std::string& name : names_of(*note)) {
      if (const auto [key, is_new] = seen.insert(folded(name)); is_new) {
        api::NoteCount& count = by_name.try_emplace(*key, api::NoteCount{name}).first->second;
        ++(note->closed == 0 ? count.open : count.closed);
      }
    }
  }
  std::vector<api::NoteCount> counts;
  counts.reserve(by_name.size());
  for (auto& [key, count] : by_name) {
    counts.push_back(std::move(count));
  }
  std::ranges::stable_sort(counts, std::greater<>(), &api::NoteCount::open);
  return page_of(std::move(counts), 0, kMaxNames);
}

// Sorts events into equal periods, for a chart. Each event is a time, and whether it closed a note
// or opened one.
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
  const NoteList open = list_of_notes(caller.collection(), caller.comments(), call, false);
  const NoteList closed = list_of_notes(caller.collection(), caller.comments(), call, true);
  NoteSelection notes = notes_in_paths(call, {open, closed});
  api::SumUpNotes::Reply reply{
      .tags = counts_of(notes, [](const api::NoteInfo& note) { return std::vector{note.tag}; }),
      .owners = counts_of(notes, [](const api::NoteInfo& note) { return note.owners; })};
  Authors authors(caller);
  apply_filters(caller, call, authors, notes);
  std::vector<std::pair<std::int64_t, bool>> events;
  for (const api::NoteInfo* note : notes) {
    ++(note->closed == 0 ? reply.open : reply.closed);
    events.emplace_back(authors.of(note->opened).time, false);
    if (note->closed != 0) {
      events.emplace_back(authors.of(note->closed).time, true);
    }
  }
  reply.periods = periods_of(events);
  return reply;
}

api::NoteStory::Reply note_story(const Caller& caller, api::NoteStory& call) {
  api::NoteStory::Reply reply;
  const std::uint64_t newest =
      caller.collection().read([](Store& store) { return store.history.count(); });
  caller.comments().read(newest, [&](IndexFile& index) {
    index.for_each_event(NoteId::parse(call.id).value_or(NoteId()), [&](std::uint64_t revision,
                                                                        const NoteEvent& event) {
      const api::Revision made =
          caller.collection().read([&](Store& store) { return store.history.summary(revision); });
      reply.steps.push_back({event.kind, revision, made.branch, made.author.name, made.author.time,
                             describe_note(event.note)});
    });
  });
  if (reply.steps.empty()) {
    throw Error(Code::kNotFound, "there is no note " + quote(call.id), "", {Reason::kNoSuchNote});
  }
  return reply;
}

api::ListPlans::Reply list_plans(const Caller& caller, api::ListPlans& call) {
  api::ListPlans::Reply reply;
  const PlanState listed = call.lists_written ? PlanState::kWritten : PlanState::kPlanned;
  const auto add_file = [&](const Findings& file) {
    reply.planned += file.plans.size();
    reply.written += std::ranges::count(file.former_plans, PlanState::kWritten, &Plan::state);
    for (const Plan& plan : call.lists_written ? file.former_plans : file.plans) {
      if (plan.state == listed && ++reply.total > call.offset &&
          reply.items.size() < page_limit(call.limit)) {
        reply.items.push_back({plan.path, plan.line, plan.name, plan.since, plan.full_name});
      }
    }
  };
  caller.comments().read(call.revision, [&](IndexFile& index) {
    index.for_each_file(caller.first_parents(call.revision), PathSet(call.paths),
                        IndexFile::FindingKind::kPlans, add_file);
  });
  return reply;
}

api::Reindex::Reply reindex(const Caller& caller, api::Reindex& /*call*/) {
  caller.whole_index().rebuild();
  caller.audit(AuditEvent::kReindexed);
  return {caller.collection().read([](Store& store) { return store.history.count(); })};
}

}  // namespace

void add_note_methods(Service& service) {
  service.add(list_notes);
  service.add(sum_up_notes);
  service.add(note_story);
  service.add(list_plans);
  service.add(reindex);
}

}  // namespace flr::server
