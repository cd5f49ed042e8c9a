// One revision's diff, or that of any two. A page holds a bounded number of files, bytes and rows;
// what it leaves out of a file is on that file's own page.
#include <fmt/core.h>

#include "fcgi/api/api.h"
#include "fcgi/pages/pages.h"
#include "fcgi/views/diff_table.h"
#include "fcgi/views/highlight.h"
#include "fcgi/views/rows.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"

namespace flr::web {
namespace {

class DiffPage {
 public:
  // With `discussions` it is the page of the revision `to`.
  DiffPage(Visit& visit, std::uint64_t from, std::uint64_t to,
           std::optional<std::vector<api::Discussion>> discussions)
      : visit_(visit),
        from_(from),
        to_(to),
        takes_discussions_(discussions && !visit.account().user.empty()),
        discussions_(std::move(discussions).value_or(std::vector<api::Discussion>())) {}

  void add_to(Data& data) {
    const std::vector<Change> changes = changes_page(visit_, from_, to_);
    std::vector<bool> fits;
    fits.reserve(changes.size());
    for (const Change& change : changes) {
      fits.push_back(reserve_content(change));
    }
    nymph::Array files;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (auto section = section_of(changes[i], fits[i] && rows_left_ > 0)) {
        files.emplace_back(std::move(*section));
      }
    }
    nymph::Array views;
    for (const auto& [name, value] :
         {std::pair("Unified", ""), std::pair("Side by side", "split"),
          std::pair("Comments only", "comments"), std::pair("Code only", "code")}) {
      views.emplace_back(Data{{"name", name},
                              {"link", visit_.link_with({{"view", value}, {"offset", ""}})},
                              {"is_current", visit_.field("view") == value}});
    }
    data.set("views", std::move(views));
    data.set("files", std::move(files));
    data.set("is_split", is_split_);
    data.set("all_files_link", is_single_ ? visit_.link_with({{"file", ""}, {"offset", ""}}) : "");
    data.set("other_discussions", rows_of(discussions_, [&](const api::Discussion& each) {
               return discussion_of(visit_, each);
             }));
    data.set("form",
             Data{{"action", visit_.link("discussions", {{"rev", std::to_string(to_)},
                                                         {"path", visit_.field("discuss")},
                                                         {"line", visit_.field("line")},
                                                         {"old", visit_.field("old")}})},
                  {"back", visit_.link_with({{"discuss", ""}, {"line", ""}, {"old", ""}})}});
  }

 private:
  // Whether the page can afford to compare this file. All that it can share a round trip.
  bool reserve_content(const Change& change) {
    constexpr std::uint64_t kBytesAPage = 4 << 20;
    const std::uint64_t size =
        change.before.value_or(Entry()).size + change.after.value_or(Entry()).size;
    if (!needs_content(change) || !media_type(change.path).empty()) {
      return true;
    }
    if (!is_single_ && (size > kSmallFileBytes || bytes_ + size > kBytesAPage)) {
      return false;
    }
    bytes_ += size;
    for (const auto& side : {change.after, change.before}) {
      if (side) {
        contents_.expect(*side);
      }
    }
    return true;
  }

  std::optional<Data> section_of(const Change& change, bool is_compared) {
    const auto size = [](const std::optional<Entry>& side) {
      return side ? human_bytes(side->size) : "nothing";
    };
    Data section{{"name", printable(change.path)},
                 {"from", printable(change.from)},
                 {"state", change_state(change)},
                 {"sizes", size(change.before) + " → " + size(change.after)},
                 {"link", visit_.link("files/" + change.path,
                                      {{"rev", std::to_string(change.after ? to_ : from_)}})}};
    const std::string_view type = media_type(change.path);
    if (part_ == comments::Part::kComments &&
        (!type.empty() || !comments::could_be_source(change.path))) {
      return std::nullopt;
    }
    if (type.starts_with("image/")) {
      add_pictures(change, section);
    } else if (!is_compared) {
      section.set("rest_link", visit_.link_with({{"file", change.path}, {"after", ""}}));
    } else if (type.empty() && !add_lines(change, section)) {
      return std::nullopt;
    }
    return section;
  }

  void add_pictures(const Change& change, Data& section) {
    const auto link = [&](const std::optional<Entry>& side, const std::string& path,
                          std::uint64_t revision) {
      return side ? visit_.link("raw/" + path, {{"rev", std::to_string(revision)}}) : "";
    };
    section.set("pictures", Data{{"before", link(change.before, change.old_path(), from_)},
                                 {"after", link(change.after, change.path, to_)}});
  }

  bool add_lines(const Change& change, Data& section) {
    constexpr std::size_t kRowsAFile = 1000;
    std::array<std::string, 2> texts;
    const auto diff = comments::diff_part(change, part_, [&](const Entry& entry, bool is_after) {
      const std::string bytes = contents_.read(entry);
      return texts.at(is_after ? 1 : 0) = decode_text(bytes).value_or(bytes);
    });
    if (!diff) {
      return false;
    }
    DiffTable table{.diff = *diff, .is_split = is_split_, .takes_discussions = takes_discussions_};
    if (part_ == comments::Part::kAll && !diff->hunks.empty() &&
        texts[0].size() + texts[1].size() <= kSmallFileBytes) {
      table.old_lines = highlighted_lines(change.path, texts[0]);
      table.new_lines = highlighted_lines(change.path, texts[1]);
    }
    const std::size_t first = is_single_ ? visit_.number("offset") : 0;
    const std::size_t count =
        table.rows_that_fit(first, is_single_ ? rows_left_ : std::min(rows_left_, kRowsAFile));
    const std::size_t total = table.row_count();
    section.set("parts", table.parts(visit_, discussions_, first, count));
    section.set("is_binary", diff->is_binary && !diff->is_purged && !diff->has_too_many_lines);
    section.set("line_limit", diff->has_too_many_lines ? std::to_string(kMaxComparedLines) : "");
    section.set("is_purged", diff->is_purged);
    if (total > count && total - count > first) {
      section.set("rest_link", visit_.link_with({{"file", change.path},
                                                 {"after", ""},
                                                 {"offset", std::to_string(first + count)}}));
    }
    rows_left_ -= std::min(count, total);
    return true;
  }

  Visit& visit_;
  const std::uint64_t from_;
  const std::uint64_t to_;
  const bool takes_discussions_;
  std::vector<api::Discussion> discussions_;  // Those that are not placed yet.
  const bool is_single_ = !visit_.field("file").empty();
  const bool is_split_ = visit_.field("view") == "split";
  const comments::Part part_ = part_asked_for(visit_);
  remote::Contents contents_{visit_.session()};
  std::uint64_t bytes_ = 0;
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
  const auto number_of = [&](const char* name) {
    return visit.call(api::Resolve{visit.field(name)}).revision.number;
  };
  const std::uint64_t from = number_of("from");
  if (!visit.field("from").empty()) {
    DiffPage(visit, from, number_of("to"), std::nullopt).add_to(data);
  }
  return visit.page("compare", "Compare", std::move(data));
}

}  // namespace flr::web
