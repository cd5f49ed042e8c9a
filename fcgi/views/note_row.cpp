#include "fcgi/views/note_row.h"

#include <fmt/core.h>

#include "fcgi/views/rows.h"
#include "lib/base/text.h"

namespace flr::web {
namespace {

nymph::Value closing_of(const api::NoteInfo& note) {
  if (!note.how) {
    return false;
  }
  return Data{{"how", phrase_of(*note.how)},
              {"revision", note.closed},
              {"closer", note.closed_by},
              {"time", time_data(note.closed_time)}};
}

}  // namespace

Data note_row(const std::string& collection, const std::string& rev, const api::NoteInfo& note) {
  const bool is_open = note.closed == 0;
  return {{"id", note.id},
          {"history_link", fmt::format("/c/{}/notes/{}", collection, note.id)},
          {"place", fmt::format("{}:{}", printable(note.path), note.line)},
          {"link", is_open ? line_link(collection, rev, note.path, note.line)
                           : fmt::format("/c/{}/rev/{}", collection, note.closed)},
          {"tag", note.tag},
          {"owner", note.owner},
          {"text", note.text},
          {"author", note.author},
          {"time", time_data(note.time)},
          {"closing", closing_of(note)}};
}

}  // namespace flr::web
