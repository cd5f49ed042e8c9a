// The page of one file, which shows its text, a preview or its bytes, and the blame page.
#include <fmt/format.h>

#include <algorithm>

#include "fcgi/api/api.h"
#include "fcgi/editable_text.h"
#include "fcgi/forms.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/markdown.h"
#include "fcgi/views/markdown_process.h"
#include "fcgi/views/previews.h"
#include "fcgi/views/rows.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"
#include "lib/comments/language.h"
#include "lib/comments/settings.h"
#include "lib/content/path.h"
#include "lib/os/clock.h"
#include "lib/remote/documentation.h"
#include "lib/remote/fetching.h"
#include "lib/web/code_view.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kMaxShownBytes = 4 << 20;

// The labels for the ends of lines that have a note or a stale comment, by line number.
std::map<std::uint64_t, Html> comment_marks(Visit& visit) {
  std::map<std::uint64_t, Html> marks;
  if (!comments::could_be_source(visit.path())) {
    return marks;
  }
  try {
    const api::ListNotes request{
        .revision = visit.revision(), .paths = visit.paths(), .is_aside = true};
    for (const api::NoteInfo& note : visit.call(request).items) {
      marks[note.line].add(
          R"(<a class="mark note" href="{}" data-label="{} {}" aria-label="Note {}"></a>)",
          visit.link("notes/" + note.id), note.tag, note.id, note.id);
    }
    for (const api::StaleInfo& stale :
         visit.call(api::ListStale{visit.revision(), visit.paths()}).items) {
      const std::string label =
          fmt::format("stale: {} went in {}", fmt::join(stale.names, ", "), stale.revisions.at(0));
      marks[stale.line].add(
          R"(<a class="mark stale" href="{0}" data-label="{1}" aria-label="{1}"></a>)",
          visit.link(fmt::format("rev/{}", stale.revisions[0])), label);
    }
  } catch (const Error& error) {
    // If the index of comments is behind or broken, show the file without labels.
    if (error.code() == Code::kUnavailable) {
      throw;
    }
    visit.is_incomplete = true;
  }
  return marks;
}

// Converts a text whose lines end with CR alone, as on classic Mac OS.
std::string with_line_feeds(std::string text) {
  if (text.find('\n') == std::string::npos) {
    std::ranges::replace(text, '\r', '\n');
  }
  return text;
}

// Adds the page of lines that the request asks for. For `leading_cells`, see CodeView.
void add_lines(Visit& visit, std::string_view text, Data& data,
               std::function<Html(std::size_t)> leading_cells = nullptr) {
  const std::string path = visit.path();
  // A link to a line names it, and not its page. Links to other pages must not name it again.
  if (const std::uint64_t line = visit.number("line"); line != 0) {
    visit.request.query.erase("line");
    visit.request.query["offset"] = std::to_string(page_of_line(text, line));
  }
  const CodeView view{.path = path,
                      .text = text,
                      .skipped_lines = visit.number("offset"),
                      .line_marks = comment_marks(visit),
                      .leading_cells = std::move(leading_cells)};
  if (const std::uint64_t next = view.add_to(data); next != 0) {
    link_next_page(visit, "offset", std::to_string(next));
  }
}

std::string hex_view(Visit& visit, const Entry& file) {
  constexpr std::uint64_t kBytesPerPage = 4096;
  const std::uint64_t first = std::min(visit.number("offset"), file.size);
  std::string bytes;
  remote::stream_file(
      visit.session(), file, [&](std::string_view piece) { bytes += piece; }, first, kBytesPerPage);
  link_next_offset(visit, bytes.size(), file.size);
  return hex_dump(bytes, first);
}

// Returns whether the file can be edited on a page.
bool add_content(Visit& visit, const Entry& file, Data& data) {
  const std::string path = visit.path();
  ShownVersion shown =
      shown_version(visit, path, file, visit.revision(), printable(base_name(path)));
  const bool has_viewer = shown.viewing.has_viewer();
  const bool is_markdown =
      file.is_regular() && is_markdown_name(path) && file.size <= kMaxMarkdownBytes;
  const bool shows_source = visit.flag("source");
  if (has_viewer || is_markdown) {
    data.set(
        "other_view",
        Data{{"name", shows_source ? "Preview" : "Source"},
             {"link", visit.link_with({{"source", shows_source ? "" : "1"}, {"offset", ""}})}});
  }
  if (has_viewer && !shows_source) {
    // The page's heading has the link.
    shown.download.clear();
    data.set("viewer", viewer_data({std::move(shown)}));
    return false;
  }
  const bool is_large = file.size > kMaxShownBytes;
  const std::string bytes = is_large ? "" : remote::read_file(visit.session(), file);
  const auto text = is_large ? std::nullopt : decode_text(bytes);
  if (!text) {
    data.set("hex", hex_view(visit, file));
    data.set("is_large", is_large);
    return false;
  }
  data.set("blame_link", visit.link_at_revision("blame/" + path));
  data.set("is_empty", text->empty());
  const bool wants_markdown = is_markdown && !shows_source;
  if (const auto html = wants_markdown ? formatted_markdown(visit, path, *text) : std::nullopt) {
    data.set("markdown_html", *html);
  } else {
    data.set("is_unformatted", wants_markdown);
    add_lines(visit, with_line_feeds(*text), data);
  }
  return visit.opened().may_write && file.is_regular() && EditableText::from(bytes);
}

// Adds the file's lock, and the forms to lock and change it if the visitor may use them.
void add_editing(Visit& visit, bool is_editable, Data& data) {
  const std::string path = visit.path();
  if (visit.is_known_user()) {
    data.set("broken", broken_locks_data(visit.session(), path));
  }
  const std::vector<api::LockInfo> locks = visit.call(api::ListLocks{.path = path}).locks;
  const bool is_locked = !locks.empty() && locks[0].path == path;
  if (is_locked) {
    const api::LockInfo& lock = locks[0];
    data.set("lock", lock_row(visit, visit.collection(), lock));
    // While a working copy holds the lock, offer no upload: an edit in that copy could then never
    // be committed. The user has to take the lock over first.
    const bool is_in_copy = !lock.copy.empty() && lock.copy != api::kDashboardCopy;
    if (lock.user != visit.account().user || is_in_copy) {
      return;
    }
  }
  if (!visit.resolved().is_branch || !visit.may_write_to(path)) {
    return;
  }
  const comments::Settings settings =
      remote::settings_of(visit.call(api::RuleFiles{visit.resolved().branch}).files);
  const bool needs_lock = settings.attributes.has(path, Attribute::kLock);
  if (is_editable && (is_locked || !needs_lock)) {
    data.set("edit_link", visit.link_at_revision("edit/" + path));
  }
  const std::string base = std::to_string(visit.revision());
  data.set("rename_form", form_with_values(visit, "rename", {{"base", base}, {"to", path}}));
  data.set("delete_form", form_with_values(visit, "delete", {{"base", base}}));
  data.set("upload", Data{{"path", url_escape_path(path)},
                          {"branch", visit.resolved().branch},
                          {"needs_lock", needs_lock},
                          {"may_upload", is_locked || !needs_lock},
                          {"is_open", is_locked || visit.refusal.has_value()},
                          {"lock_form", is_locked ? Value() : Value(form_data(visit, "lock"))}});
}

Data file_heading(Visit& visit) {
  Data data = location_data(visit);
  data.set("revision", visit.revision());
  data.set("file_link", visit.link_at_revision("files/" + visit.path()));
  data.set("raw_link", visit.link_at_revision("raw/" + visit.path()));
  data.set("history_link", history_link(visit));
  return data;
}

}  // namespace

std::optional<std::string> formatted_markdown(const Visit& visit, const std::string& path,
                                              std::string_view text) {
  return bounded_markdown_html(
      text, {visit.collection(), std::string(parent_path(path)), visit.trimmed("rev")});
}

Response file_page(Visit& visit, const Entry& file, const std::optional<api::Revision>& changed) {
  Data data = file_heading(visit);
  data.set("name", printable(base_name(visit.path())));
  data.set("size", human_bytes(file.size));
  data.set("kind", file.mode == Mode::kFile ? "" : mode_name(file.mode));
  if (changed) {
    data.set("changed", revision_row(visit.collection(), *changed));
  }
  const bool is_editable = add_content(visit, file, data);
  add_editing(visit, is_editable, data);
  return visit.page("file", printable(visit.path()), std::move(data));
}

Response blame_page(Visit& visit) {
  const remote::Blame blame = requested_blame(visit);
  const std::uint64_t first = visit.number("offset");
  // Only the first of a run of lines from the same revision names it.
  const auto origin = [&](std::size_t line) {
    const api::Revision* found = blame.revision_of(line);
    if (found == nullptr || (line > first && blame.revision_of(line - 1) == found)) {
      return Html().add("<td class=origin>");
    }
    const api::Revision& revision = *found;
    return Html().add(R"(<td class="origin first"><a href="{0}" title="{1}">{2}</a> {3} )"
                      R"(<time datetime="{4}">{4}</time> {1})",
                      visit.link(fmt::format("rev/{}", revision.number)), revision.message,
                      revision.number, revision.author.name, iso_date(revision.author.time));
  };
  Data data = file_heading(visit);
  add_lines(visit, blame.text, data, origin);
  data.set("caveats", rows_of(blame.caveats(), [](const std::string& text) {
             return Data{{"text", text}};
           }));
  return visit.page("blame", "Blame of " + printable(visit.path()), std::move(data));
}

}  // namespace flr::web
