#include "flr-server/comments/note_lists.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/base/lru_cache.h"

namespace flr::server {
namespace {

using Notes = std::vector<api::NoteInfo>;

class NoteReader {
 public:
  NoteReader(const CollectionView& collection, IndexFile& index, std::string cache_key,
             std::uint64_t revision)
      : collection_(collection),
        index_(index),
        cache_key_(std::move(cache_key)),
        revision_(revision) {}

  NoteList all(bool closed) {
    static LruCache<std::string, Notes> cache(16 << 20);
    const std::string key = fmt::format("{} {} {}", cache_key_, revision_, closed);
    NoteList notes = cache.find(key);
    if (!notes) {
      notes = std::make_shared<const Notes>(closed ? closed_notes() : open_notes(PathSet()));
      cache.insert(key, notes, memory_of(*notes));
    }
    return notes;
  }

  Notes open_notes(const PathSet& paths) {
    const Ancestry line =
        collection_.read([&](Store& store) { return store.history.first_parents(revision_); });
    Notes notes;
    index_.for_each_file(
        line, paths, IndexFile::FindingKind::kNotes, [&](const comments::Findings& findings) {
          std::ranges::transform(findings.notes, std::back_inserter(notes), describe_note);
        });
    return notes;
  }

 private:
  // The notes that an ancestor of the revision closed, except those that are open again, that
  // a merge has kept open, or that have since been joined to another.
  Notes closed_notes() {
    const Ancestry past =
        collection_.read([&](Store& store) { return store.history.ancestry(revision_); });
    std::map<comments::NoteId, api::NoteInfo> by_id;
    index_.for_each_ending([&](std::uint64_t revision, const comments::NoteEvent& event) {
      if (!past.contains(revision)) {
        return;
      }
      if (event.kind == comments::NoteEventKind::kJoined) {
        by_id.erase(event.note.id);
      } else {
        api::NoteInfo& note = by_id[event.note.id] = describe_note(event.note);
        note.closed = revision;
        note.how = event.kind;
      }
    });
    if (by_id.empty()) {
      return {};
    }
    const NoteList open = all(false);
    for (const api::NoteInfo& note : *open) {
      by_id.erase(comments::NoteId::parse(note.id).value());
    }
    Notes notes;
    notes.reserve(by_id.size());
    for (auto& [id, note] : by_id) {
      notes.push_back(std::move(note));
    }
    std::ranges::stable_sort(notes, std::greater<>(), &api::NoteInfo::closed);
    return notes;
  }

  static std::size_t memory_of(const Notes& notes) {
    std::size_t bytes = (notes.capacity() + 1) * sizeof(api::NoteInfo);
    for (const api::NoteInfo& note : notes) {
      bytes += note.path.size() + 2 * note.owner.size() + note.text.size() +
               note.owners.size() * sizeof(std::string);
    }
    return bytes;
  }

  const CollectionView collection_;
  IndexFile& index_;
  const std::string cache_key_;
  const std::uint64_t revision_;
};

}  // namespace

api::NoteInfo describe_note(const comments::Note& note) {
  return {.id = note.id.text(),
          .path = note.path,
          .line = note.line,
          .tag = note.tag,
          .owner = note.owner,
          .text = note.text,
          .opened = note.id.revision,
          .owners = comments::owners_in(note.owner)};
}

NoteList list_of_notes(const CollectionView& collection, const CommentView& comments,
                       const api::ListNotes& call, bool closed) {
  const PathSet paths(call.paths);
  NoteList notes;
  const auto read = [&](IndexFile& index) {
    NoteReader reader(collection, index, comments.cache_key(), call.revision);
    notes = closed || paths.is_everything()
                ? reader.all(closed)
                : std::make_shared<const Notes>(reader.open_notes(paths));
  };
  comments.read(call.revision, read, std::chrono::milliseconds(call.is_aside ? 300 : 2000));
  return notes;
}

}  // namespace flr::server
