#include "fcgi/views/diff_page.h"

#include <algorithm>
#include <span>
#include <utility>

#include "fcgi/api/api.h"
#include "fcgi/views/previews.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/comments/language.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"
#include "lib/remote/reading.h"
#include "lib/web/change_view.h"
#include "lib/web/decoded_version.h"
#include "lib/web/diff_table.h"

namespace flr::web {
namespace {

// The links that switch between the ways of showing changes.
nymph::Array view_links(const Visit& visit) {
  const auto link_to = [&](DiffView view, const char* label) {
    const std::string value = view == DiffView::kUnified ? "" : name_of(view);
    return Data{{"name", label},
                {"link", visit.field("offset").empty()
                             ? visit.link_with({{"view", value}})
                             : visit.link_with({{"view", value}, {"offset", ""}})},
                {"is_current", visit.field("view") == value}};
  };
  return {link_to(DiffView::kUnified, "Unified"), link_to(DiffView::kSplit, "Side by side"),
          link_to(DiffView::kComments, "Comments only"), link_to(DiffView::kCode, "Code only")};
}

// Up to `limit` changes, from the place that the request's fields give.
remote::ChangeList page_of_changes(Visit& visit, const ShownChanges& shown, std::size_t limit) {
  if (!shown.chosen) {
    return requested_changes(visit, shown.from, shown.to, limit);
  }
  const std::string after = visit.field("after");
  const std::string only = visit.field("file");
  remote::ChangeList list;
  std::ranges::copy_if(*shown.chosen, std::back_inserter(list.changes), [&](const Change& change) {
    return change.path > after && is_within(change.path, only);
  });
  list.more = list.changes.size() > limit;
  list.changes.resize(std::min(list.changes.size(), limit));
  return list;
}

class DiffPage {
 public:
  DiffPage(Visit& visit, const ShownChanges& shown, DiffDiscussions* discussions)
      : visit_(visit), shown_(shown), discussions_(discussions) {}

  void add_to(Data& data) {
    nymph::Array files = page_of_files();
    data.set("views", view_links(visit_));
    data.set("files", std::move(files));
    data.set("all_files_link",
             is_single_file_ ? visit_.link_with({{"file", ""}, {"offset", ""}}) : "");
    if (discussions_ != nullptr) {
      discussions_->add_rest(data);
    }
  }

 private:
  // A view of comments or code may show none of the first files. It then goes on until it has found
  // some, or has read enough for one request.
  nymph::Array page_of_files() {
    constexpr std::uint64_t kMaxBytesSearched = 32 << 20;
    const std::size_t limit = part_ == comments::Part::kAll ? kFilesPerPage : api::kPageItems - 1;
    const remote::ChangeList list = page_of_changes(visit_, shown_, limit);
    nymph::Array files;
    std::size_t done = 0;
    std::uint64_t searched = 0;
    while (files.empty() && done < list.changes.size() && searched < kMaxBytesSearched) {
      const std::size_t count = std::min(kFilesPerPage, list.changes.size() - done);
      files = sections_of(std::span(list.changes).subspan(done, count));
      done += count;
      searched += std::exchange(reserved_bytes_, 0);
    }
    if (list.more || done < list.changes.size()) {
      link_next_page(visit_, "after", list.changes[done - 1].path);
    }
    return files;
  }

  nymph::Array sections_of(std::span<const Change> changes) {
    // Reserve all content before reading any, so that it is fetched in few round trips.
    std::vector<bool> fits;
    fits.reserve(changes.size());
    for (const Change& change : changes) {
      fits.push_back(is_in_view(change) && reserve_content(change));
    }
    nymph::Array files;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (auto section = file_data(changes[i], fits[i] && rows_left_ > 0)) {
        files.emplace_back(std::move(*section));
      }
    }
    return files;
  }

  [[nodiscard]] bool is_in_view(const Change& change) const {
    return part_ != comments::Part::kComments ||
           (may_have_lines(change) && comments::could_be_source(change.path));
  }

  // Returns whether the page has room to compare this file. If so, its content is queued for
  // fetching.
  bool reserve_content(const Change& change) {
    constexpr std::uint64_t kBytesPerPage = 4 << 20;
    const std::uint64_t size = bytes_to_compare(change);
    if (!needs_content(change) || !may_have_lines(change)) {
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
    if (!is_in_view(change)) {
      return std::nullopt;
    }
    const std::uint64_t revision = change.after ? to_ : from_;
    ChangeView view(change,
                    visit_.link("files/" + change.path, {{"rev", std::to_string(revision)}}));
    const ShownVersion before =
        shown_version(visit_, change.old_path(), change.before, from_, "Before");
    const ShownVersion after = shown_version(visit_, change.path, change.after, to_, "After");
    view.show_viewer(before, after);
    if (!may_have_lines(change)) {
      // Its viewer shows all that there is.
    } else if (!is_compared) {
      view.link_to_rest(visit_.link_with({{"file", change.path}, {"after", ""}}));
    } else if (!show_lines(change, view)) {
      return std::nullopt;
    }
    Data data = std::move(view).take_data();
    if (discussions_ != nullptr) {
      const MediaKind kind = (change.after ? after : before).viewing.media.kind;
      data.set("talk", discussions_->below_file(change, kind == MediaKind::kPicture));
    }
    return data;
  }

  // Returns false if nothing changed in the part of the file that the view shows.
  bool show_lines(const Change& change, ChangeView& view) {
    constexpr std::size_t kRowsPerFile = 1000;
    std::optional<DecodedVersion> before;
    std::optional<DecodedVersion> after;
    const auto diff = comments::diff_part(change, part_, [&](const Entry& entry, bool is_after) {
      return (is_after ? after : before).emplace(decoded_version(contents_.read(entry))).text;
    });
    if (!diff) {
      return false;
    }
    if (before && after && !diff->is_binary) {
      remark_on_encoding(*before, *after, view);
    }

    DiffTable table(*diff, layout_,
                    discussions_ != nullptr ? discussions_->discuss_link(change.path) : "");
    if (part_ == comments::Part::kAll) {
      table.highlight(before ? std::string_view(before->text) : "",
                      after ? std::string_view(after->text) : "");
    }

    const std::size_t first = is_single_file_ ? visit_.number("offset") : 0;
    const std::size_t count = table.rows_that_fit(
        first, is_single_file_ ? rows_left_ : std::min(rows_left_, kRowsPerFile));
    view.show_rows(table, first, count,
                   discussions_ != nullptr ? discussions_->below_rows(change) : nullptr);
    if (table.rows().size() - count > first) {
      view.link_to_rest(visit_.link_with(
          {{"file", change.path}, {"after", ""}, {"offset", std::to_string(first + count)}}));
    }
    rows_left_ -= count;
    return true;
  }

  Visit& visit_;
  const ShownChanges& shown_;
  DiffDiscussions* const discussions_;
  const std::uint64_t from_ = shown_.from;
  const std::uint64_t to_ = shown_.to;
  const bool is_single_file_ = !visit_.field("file").empty();
  const DiffLayout layout_ =
      requested_view(visit_) == DiffView::kSplit ? DiffLayout::kSideBySide : DiffLayout::kUnified;
  const comments::Part part_ = requested_part(visit_);
  remote::Contents contents_{visit_.session()};
  std::uint64_t reserved_bytes_ = 0;
  std::size_t rows_left_ = 5000;
};

}  // namespace

void add_changes(Visit& visit, const ShownChanges& changes, DiffDiscussions* discussions,
                 Data& data) {
  DiffPage(visit, changes, discussions).add_to(data);
  if (visit.next_page.empty() && visit.field("file").empty()) {
    data.set("empty_folders",
             rows_of(remote::shown_folder_changes(visit.session(), changes.from, changes.to),
                     [](const Change& folder) {
                       return Data{{"name", printable(folder.path)},
                                   {"state", name_of(change_state(folder))}};
                     }));
  }
}

}  // namespace flr::web
