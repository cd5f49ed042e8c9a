// The pages that show changes: one revision, or the difference between any two.
//
// A page holds a limited number of files, bytes and rows. What it leaves out of a file is behind a
// link to the same page with ?file=PATH, which shows only that file.
#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "fcgi/api/api.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/comments/language.h"
#include "lib/content/chunker.h"
#include "lib/web/change_view.h"
#include "lib/web/diff_table.h"
#include "lib/web/media.h"

namespace flr::web {
namespace {

// The links that switch between the ways of showing changes.
nymph::Array view_links(const Visit& visit) {
  const auto link_to = [&](DiffView view, const char* label) {
    const std::string value = view == DiffView::kUnified ? "" : name_of(view);
    return Data{{"name", label},
                {"link", visit.link_with({{"view", value}, {"offset", ""}})},
                {"is_current", visit.field("view") == value}};
  };
  return {link_to(DiffView::kUnified, "Unified"), link_to(DiffView::kSplit, "Side by side"),
          link_to(DiffView::kComments, "Comments only"), link_to(DiffView::kCode, "Code only")};
}

DiffSide side_of(bool is_old) {
  return is_old ? DiffSide::kOld : DiffSide::kNew;
}

// Builds the data for parts/diff.html.
class DiffPage {
 public:
  // Only the page of a single revision has `discussions`, and lets a logged-in visitor start one.
  DiffPage(Visit& visit, std::uint64_t from, std::uint64_t to,
           std::optional<std::vector<api::Discussion>> discussions)
      : visit_(visit),
        from_(from),
        to_(to),
        takes_discussions_(discussions && !visit.account().user.empty()),
        discussions_(std::move(discussions).value_or(std::vector<api::Discussion>())) {}

  void add_to(Data& data) {
    const std::vector<Change> changes = changes_page(visit_, from_, to_);

    // Reserve all content before reading any, so that it is fetched in few round trips.
    std::vector<bool> fits;
    fits.reserve(changes.size());
    for (const Change& change : changes) {
      fits.push_back(reserve_content(change));
    }
    nymph::Array files;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (auto section = file_data(changes[i], fits[i] && rows_left_ > 0)) {
        files.emplace_back(std::move(*section));
      }
    }

    data.set("views", view_links(visit_));
    data.set("files", std::move(files));
    data.set("all_files_link",
             is_single_file_ ? visit_.link_with({{"file", ""}, {"offset", ""}}) : "");
    data.set("other_discussions", rows_of(discussions_, [&](const api::Discussion& each) {
               return discussion_data(visit_, each);
             }));
    data.set("form",
             Data{{"action", visit_.link("discussions", {{"rev", std::to_string(to_)},
                                                         {"path", visit_.field("discuss")},
                                                         {"line", visit_.field("line")},
                                                         {"old", visit_.field("old")}})},
                  {"back", visit_.link_with({{"discuss", ""}, {"line", ""}, {"old", ""}})}});
  }

 private:
  // Returns whether the page has room to compare this file. If so, its content is queued for
  // fetching.
  bool reserve_content(const Change& change) {
    constexpr std::uint64_t kBytesPerPage = 4 << 20;
    const std::uint64_t size = bytes_to_compare(change);
    if (!needs_content(change) || media_of(change.path).kind != MediaKind::kNone) {
      return true;
    }
    if (!is_single_file_ && (size > kSmallFileBytes || reserved_bytes_ + size > kBytesPerPage)) {
      return false;
    }
    reserved_bytes_ += size;
    for (const auto& side : {change.after, change.before}) {
      if (side) {
        contents_.expect(*side);
      }
    }
    return true;
  }

  // Returns nullopt if the chosen view shows nothing of this change.
  std::optional<Data> file_data(const Change& change, bool is_compared) {
    const MediaKind media = media_of(change.path).kind;
    if (part_ == comments::Part::kComments &&
        (media != MediaKind::kNone || !comments::could_be_source(change.path))) {
      return std::nullopt;
    }
    ChangeView view(change, link_at("files/" + change.path, change.after ? to_ : from_));
    if (media == MediaKind::kImage) {
      view.show_pictures(change.before ? link_at("raw/" + change.old_path(), from_) : "",
                         change.after ? link_at("raw/" + change.path, to_) : "");
    } else if (!is_compared) {
      view.link_to_rest(visit_.link_with({{"file", change.path}, {"after", ""}}));
    } else if (media == MediaKind::kNone && !show_lines(change, view)) {
      return std::nullopt;
    }
    return std::move(view).take_data();
  }

  [[nodiscard]] std::string link_at(const std::string& page, std::uint64_t revision) const {
    return visit_.link(page, {{"rev", std::to_string(revision)}});
  }

  // Returns false if nothing changed in the part of the file that the view shows.
  bool show_lines(const Change& change, ChangeView& view) {
    constexpr std::size_t kRowsPerFile = 1000;
    std::string old_text;
    std::string new_text;
    const auto diff = comments::diff_part(change, part_, [&](const Entry& entry, bool is_after) {
      const std::string bytes = contents_.read(entry);
      std::string& text = is_after ? new_text : old_text;
      text = decode_text(bytes).value_or(bytes);
      return text;
    });
    if (!diff) {
      return false;
    }

    const std::string discuss_link =
        takes_discussions_ ? visit_.link_with({{"discuss", change.path}, {"line", ""}, {"old", ""}})
                           : "";
    DiffTable table(*diff, layout_, discuss_link);
    if (part_ == comments::Part::kAll) {
      table.highlight(old_text, new_text);
    }

    const std::size_t first = is_single_file_ ? visit_.number("offset") : 0;
    const std::size_t count = table.rows_that_fit(
        first, is_single_file_ ? rows_left_ : std::min(rows_left_, kRowsPerFile));
    view.show_rows(table, first, count, discussions_below_rows(change.path));
    if (table.rows().size() - count > first) {
      view.link_to_rest(visit_.link_with(
          {{"file", change.path}, {"after", ""}, {"offset", std::to_string(first + count)}}));
    }
    rows_left_ -= count;
    return true;
  }

  // Below a row go the discussions of its line, and the form for a new one if the visitor chose
  // that line. The result refers to `path`, which must outlive it.
  ChangeView::BelowRow discussions_below_rows(const std::string& path) {
    const bool form_is_in_file = takes_discussions_ && visit_.field("discuss") == path;
    const std::uint64_t form_line = form_is_in_file ? visit_.number("line") : 0;
    const DiffSide form_side = side_of(visit_.flag("old"));
    return [this, &path, form_line, form_side](const DiffRow& row) -> std::optional<Data> {
      nymph::Array discussions = take_discussions(path, row);
      const bool has_form = row.shows_line(form_side, form_line);
      if (discussions.empty() && !has_form) {
        return std::nullopt;
      }
      return Data{{"discussions", std::move(discussions)}, {"has_form", has_form}};
    };
  }

  // Removes the discussions of this row's line from `discussions_`, and returns their data.
  nymph::Array take_discussions(const std::string& path, const DiffRow& row) {
    nymph::Array taken;
    std::erase_if(discussions_, [&](const api::Discussion& discussion) {
      const bool is_here = row.shows_line(side_of(discussion.on_old_side), discussion.line) &&
                           discussion.path == path;
      if (is_here) {
        taken.emplace_back(discussion_data(visit_, discussion));
      }
      return is_here;
    });
    return taken;
  }

  Visit& visit_;
  const std::uint64_t from_;
  const std::uint64_t to_;
  const bool takes_discussions_;
  std::vector<api::Discussion> discussions_;  // Those that are not yet shown below a row.
  const bool is_single_file_ = !visit_.field("file").empty();
  const DiffLayout layout_ =
      requested_view(visit_) == DiffView::kSplit ? DiffLayout::kSideBySide : DiffLayout::kUnified;
  const comments::Part part_ = requested_part(visit_);
  remote::Contents contents_{visit_.session()};
  std::uint64_t reserved_bytes_ = 0;
  std::size_t rows_left_ = 5000;
};

}  // namespace

Response revision_page(Visit& visit) {
  const api::Revision revision = visit.resolved().revision;
  if (revision.number == 0) {
    throw Error(Code::kNotFound, "there is no such revision", "", "pick one from the history");
  }
  const std::string_view message = trim(revision.message);
  Data data = revision_row(visit.collection(), revision);
  data.set("id", revision.id.hex());
  data.set("branch", revision.branch);
  data.set("body", trim(message.substr(first_line(message).size())));
  data.set("parents", rows_of(revision.parents, [](std::uint64_t parent) {
             return Data{{"parent", parent}};
           }));
  std::vector<api::Discussion> discussions =
      visit.call(api::ListDiscussions{revision.number}).items;
  std::ranges::reverse(discussions);
  DiffPage(visit, revision.first_parent(), revision.number, std::move(discussions)).add_to(data);
  return visit.page("revision", fmt::format("Revision {}", revision.number), std::move(data));
}

Response compare_page(Visit& visit) {
  Data data{{"old_rev", visit.field("from")}, {"new_rev", visit.field("to")}};
  const std::uint64_t from = revision_number(visit, visit.field("from"));
  if (!visit.field("from").empty()) {
    DiffPage(visit, from, revision_number(visit, visit.field("to")), std::nullopt).add_to(data);
  }
  return visit.page("compare", "Compare", std::move(data));
}

}  // namespace flr::web
