// One revision, with its diff. A page holds a bounded number of files, bytes and lines.
#include <fmt/core.h>

#include "fcgi/pages/pages.h"
#include "lib/api/reading.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/patch.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kFilesAPage = 100;
constexpr std::uint64_t kBytesAPage = 4 << 20;
constexpr std::size_t kLinesAPage = 10'000;

using Contents = std::unordered_map<Id, std::string>;

// The versions that the page can afford to compare, in one round trip.
Contents fetch_contents(const api::Session& session, const std::vector<Change>& changes) {
  std::vector<Id> ids;
  std::uint64_t bytes = 0;
  for (const Change& change : changes) {
    for (const std::optional<Entry>& side : {change.before, change.after}) {
      if (side && needs_content(change) && side->size <= kSmallFileBytes && bytes < kBytesAPage) {
        ids.push_back(side->id);
        bytes += side->size;
      }
    }
  }
  Contents contents;
  api::fetch_objects(session, ids, [&](api::Object& object, const std::string& content) {
    contents.emplace(object.id, decode_text(content).value_or(content));
  });
  return contents;
}

nymph::Array line_rows(const std::vector<Hunk>& hunks, std::size_t most) {
  nymph::Array rows;
  for (const Hunk& hunk : hunks) {
    rows.emplace_back(nymph::Struct{{"kind", "hunk"}, {"text", hunk.header}});
    for (const DiffLine& line : hunk.lines) {
      if (rows.size() >= most) {
        rows.emplace_back(nymph::Struct{{"kind", "hunk"}, {"text", "The rest is left out."}});
        return rows;
      }
      const char* changed = line.sign == '+' ? "plus" : "minus";
      rows.emplace_back(
          nymph::Struct{{"kind", line.sign == ' ' ? "same" : changed},
                        {"old", std::max(line.old_number, 0)},
                        {"new", std::max(line.new_number, 0)},
                        {"text", line.text.substr(0, line.text.find_last_not_of("\r\n") + 1)}});
    }
  }
  return rows;
}

nymph::Struct file_section(const Change& change, const Contents& contents,
                           std::size_t& lines_left) {
  const auto size = [](const std::optional<Entry>& side) {
    return side ? human_bytes(side->size) : "absent";
  };
  const auto is_fetched = [&](const std::optional<Entry>& side) {
    return !side || contents.contains(side->id);
  };
  nymph::Struct section{{"name", printable(change.path)},
                        {"from", printable(change.from)},
                        {"state", change_state(change)},
                        {"sizes", size(change.before) + " → " + size(change.after)}};
  if (lines_left > 0 && is_fetched(change.before) && is_fetched(change.after)) {
    const FileDiff diff =
        diff_file(change, [&](const Entry& entry, bool) { return contents.at(entry.id); });
    nymph::Array rows = line_rows(diff.hunks, lines_left);
    lines_left -= std::min(lines_left, rows.size());
    section.set("lines", std::move(rows));
  }
  return section;
}

}  // namespace

Response revision_page(Visit& visit) {
  const api::Session session = visit.session();
  const api::Revision revision = session.call(api::Resolve{visit.part("rev")}).revision;
  if (revision.number == 0) {
    throw Error(Code::kNotFound, "there is no such revision", "", "pick one from the history");
  }
  auto page = session.call(api::Compare{.from = revision.first_parent(),
                                        .to = revision.number,
                                        .after = visit.query("after"),
                                        .limit = kFilesAPage});
  nymph::Struct data = revision_row(visit, revision);
  data.set("id", revision.id.hex());
  data.set("body", trim(revision.message.substr(first_line(revision.message).size())));
  data.set("browse_link", fmt::format("{}?rev={}", visit.link("files"), revision.number));
  if (page.more) {
    data.set("next_link", "?after=" + url_escape(page.changes.back().path));
  }
  nymph::Array parents;
  for (const std::uint64_t parent : revision.parents) {
    parents.emplace_back(
        nymph::Struct{{"number", parent}, {"link", visit.link(fmt::format("rev/{}", parent))}});
  }
  data.set("parents", std::move(parents));

  const std::vector<Change> changes = fold_renames(std::move(page.changes));
  const Contents contents = fetch_contents(session, changes);
  std::size_t lines_left = kLinesAPage;
  nymph::Array files;
  for (const Change& change : changes) {
    nymph::Struct section = file_section(change, contents, lines_left);
    const std::uint64_t holder = change.after ? revision.number : revision.first_parent();
    section.set("link", fmt::format("{}?rev={}", visit.link("files/" + change.path), holder));
    files.emplace_back(std::move(section));
  }
  data.set("files", std::move(files));
  return visit.page("revision", fmt::format("Revision {}", revision.number), std::move(data));
}

}  // namespace flr::web
