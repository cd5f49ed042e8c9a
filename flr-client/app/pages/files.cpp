// The files of a working copy with their states, and what can be done to one: lock, open, show.
#include <fmt/core.h>

#include "flr-client/app/pages/comparison.h"
#include "flr-client/app/pages/pages.h"
#include "flr-client/operations/desktop.h"
#include "flr-client/operations/listing.h"
#include "flr-client/operations/lock.h"
#include "flr-client/operations/unlock.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/web/decoded_version.h"

namespace flr::client::app {
namespace {

using operations::FileFilter;
using operations::ListedFile;

operations::FileQuery file_query(const Visit& visit) {
  const std::string filter = visit.field("filter");
  return {visit.field("folder"), visit.field("search"),
          filter.empty() ? FileFilter::kAll : parse_name<FileFilter>(filter)};
}

// The server has the thumbnail of a file that is as it was committed. Of another, the browser
// scales the whole picture down if it can, and if that is not too large.
std::string thumbnail_of(Visit& visit, const ListedFile& file) {
  constexpr std::uint64_t kMaxScaledBytes = 8 << 20;
  if (!file.disk || !file.disk->is_storable()) {
    return "";
  }
  const operations::VersionFacts facts{
      Entry{.mode = file.disk->mode, .size = file.disk->stamp.size}, file.disk->stamp.mtime};
  const Media media = web::Viewing(file.path, facts.entry, {}).media;
  if (media.kind == MediaKind::kPicture && media.is_native() &&
      facts.entry->size <= kMaxScaledBytes) {
    return content_link(visit, {file.path}, facts);
  }
  return file.change == nullptr ? thumbnail_link(visit, {file.path, operations::VersionKind::kBase})
                                : "";
}

void add_lock_of(Visit& visit, const ListedFile& file, Data& row) {
  const bool is_held = file.lock != nullptr && file.lock->is_held_here;
  if (file.lock != nullptr) {
    const std::string other = file.lock->is_mine_elsewhere ? "you elsewhere" : file.lock->user;
    row.set("holder", is_held ? "you" : other);
    row.set("lock_reason", file.lock->reason);
  }
  row.set("is_held", is_held);
  const bool is_free = file.lock == nullptr || file.lock->is_mine_elsewhere;
  if (is_held) {
    row.set("unlock", visit.link("unlock", {{"path", file.path}}));
  } else if (file.must_be_locked && is_free && file.disk && visit.overview().may_write) {
    row.set("lock_and_open", visit.link("lock", {{"path", file.path}, {"open", "1"}}));
  }
}

Data file_row(Visit& visit, const ListedFile& file) {
  const std::string folder = visit.field("folder");
  Data row{{"key", key_of(file.path)},
           {"name", printable(path_below(folder, file.path))},
           {"history", visit.link("history", {{"path", file.path}})},
           {"reveal", visit.link("reveal", {{"path", file.path}})}};
  if (file.is_folder) {
    row.set("folder_link", visit.link("", {{"folder", file.path}, {"view", visit.field("view")}}));
    row.set("changes_below", file.changes_below);
    row.set("locks_below", file.locks_below);
    row.set("newer_below", file.newer_below);
    return row;
  }
  row.set("thumbnail", thumbnail_of(visit, file));
  row.set("is_newer", file.newer != nullptr);
  if (file.disk) {
    row.set("size", human_bytes(file.disk->stamp.size));
    row.set("open", visit.link("open", {{"path", file.path}}));
  } else {
    row.set("reveal", "");
    row.set("is_absent", file.change == nullptr);
  }
  if (file.change != nullptr) {
    row.set("state", state_in_words(file.change->status));
    row.set("change_link", visit.link("changes", {{"file", file.path}}));
  }
  add_lock_of(visit, file, row);
  return row;
}

// The folders that lead to this one, each with the folders beside the next, as a tree.
void add_tree_level(Visit& visit, const std::string& folder, const std::string& open,
                    nymph::Array& rows) {
  const operations::FileList list =
      operations::list_files(visit.context(), visit.overview(),
                             {.folder = folder, .limit = kRowsPerPage, .only_folders = true});
  for (const ListedFile& file : list.files) {
    const std::string& path = file.path;
    const bool is_open = is_within(open, path);
    rows.emplace_back(
        Data{{"name", printable(base_name(path))},
             {"link", visit.link("", {{"folder", path}, {"view", visit.field("view")}})},
             {"depth", std::to_string(split(path, '/').size())},
             {"is_open", is_open},
             {"is_current", path == open}});
    if (is_open) {
      add_tree_level(visit, path, open, rows);
    }
  }
}

nymph::Array filter_links(Visit& visit, FileFilter current) {
  using enum FileFilter;
  nymph::Array links;
  for (const auto& [filter, label] :
       {std::pair(kAll, "All"), std::pair(kChanged, "Changed"), std::pair(kLockedByMe, "My locks"),
        std::pair(kLocked, "All locks"), std::pair(kNewer, "Newer")}) {
    const std::string value = filter == kAll ? "" : name_of(filter);
    links.emplace_back(Data{{"label", label},
                            {"link", visit.link_with({{"filter", value}, {"offset", ""}})},
                            {"is_current", filter == current}});
  }
  return links;
}

std::vector<std::string> chosen_files(Visit& visit) {
  if (!visit.field("path").empty()) {
    return visit.chosen({});
  }
  return visit.chosen(
      operations::list_files(visit.context(), visit.overview(), file_query(visit)).all);
}

}  // namespace

Response files_page(Visit& visit) {
  operations::FileQuery query = file_query(visit);
  query.offset = visit.number("offset");
  query.limit = kRowsPerPage;
  operations::FileList list = operations::list_files(visit.context(), visit.overview(), query);
  Data data;
  if (const std::size_t offset = visit.add_pages(data, list.all.size()); offset != query.offset) {
    query.offset = offset;
    list = operations::list_files(visit.context(), visit.overview(), query);
  }
  const auto on_list = [&](const char* action) {
    return visit.link(
        action,
        {{"folder", query.folder}, {"search", query.search}, {"filter", visit.field("filter")}});
  };
  nymph::Array tree;
  add_tree_level(visit, "", query.folder, tree);
  data.set("tree", std::move(tree));
  data.set("files", web::rows_of(list.files, std::bind_front(file_row, std::ref(visit))));
  data.set("total", list.all.size());
  data.set("digest", digest_of(list.all));
  data.set("folder", printable(query.folder));
  data.set("search", query.search);
  data.set("filters", filter_links(visit, query.filter));
  data.set("is_narrowed", query.filter != FileFilter::kAll || !query.search.empty());
  data.set("list_link", on_list(""));
  data.set("is_grid", visit.field("view") == "grid");
  data.set("as_list", visit.link_with({{"view", ""}}));
  data.set("as_grid", visit.link_with({{"view", "grid"}}));
  data.set("lock_link", on_list("lock"));
  data.set("unlock_link", on_list("unlock"));
  data.set("history_link", visit.link("history", {{"path", query.folder}}));
  data.set("reveal_link", visit.link("reveal", {{"path", query.folder}}));
  return visit.page("files", query.folder.empty() ? "Files" : printable(query.folder),
                    std::move(data));
}

Outcome open_action(Visit& visit) {
  operations::open_file(visit.context(), {visit.field("path"), !visit.field("run").empty()});
  return {};
}

Outcome reveal_action(Visit& visit) {
  operations::reveal_file(visit.context(), visit.field("path"));
  return {};
}

Outcome lock_action(Visit& visit) {
  const std::vector<std::string> locked = operations::lock(
      visit.context(), {.paths = chosen_files(visit), .take = !visit.field("take").empty()});
  const std::string text = fmt::format("You have locked {}.", name_or_count(locked));
  try {
    if (!visit.field("open").empty()) {
      open_action(visit);
    }
  } catch (const Error&) {
    visit.observer().warn(text);
    throw;
  }
  return {text};
}

Outcome unlock_action(Visit& visit) {
  const operations::UnlockResult result =
      operations::unlock(visit.context(), {chosen_files(visit)});
  if (result.released.empty()) {
    return {"You hold no lock on that in this working copy.", Tone::kWarning};
  }
  return {fmt::format("You have unlocked {}.", name_or_count(result.released))};
}

Outcome dismiss_broken_action(Visit& visit) {
  operations::call_server(visit.context(),
                          api::DismissBrokenLocks{visit.field("path"), visit.number("number")});
  return {};
}

// Every action ends with a new look at the disk and the server.
Outcome look_action(Visit& /*visit*/) {
  return {};
}

}  // namespace flr::client::app
