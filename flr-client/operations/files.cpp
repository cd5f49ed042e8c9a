#include "flr-client/operations/files.h"

#include "flr-client/remote/server.h"
#include "flr-client/workcopy/position.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/tracked.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/entry.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/remote/contents.h"
#include "lib/remote/fetching.h"
#include "lib/remote/reading.h"
#include "lib/remote/session.h"

namespace flr::client::operations {
namespace {

remote::BlameRequest working_file(WorkingCopy& copy, const std::string& path) {
  require_tracked(copy, {path});
  const FileState file = inspect(copy, path);
  const std::string committed = file.row.moved_from.empty() ? path : file.row.moved_from;
  const Position position = copy.position();
  const Tracked row = copy.index().find(committed);
  const std::uint64_t ahead = row.base_revision != 0 ? row.base_revision : position.shown();
  std::optional<std::string> edited;
  if (file.has_file() && file.disk->stamp.size <= kMaxTextBytes) {
    edited = copy.disk().read(path, file.disk->mode);
  }
  return {row.ahead ? ahead : position.revision, committed, edited};
}

// Both name items by their whole paths.
std::vector<api::Item> items_at(const Server& server, std::uint64_t revision,
                                const std::string& path) {
  std::vector<api::Item> items;
  api::Browse::Reply page;
  do {
    page = server.call(api::Browse{.revision = revision, .path = path, .offset = items.size()});
    if (page.file) {
      return {{path, *page.file}};
    }
    for (const api::Item& item : page.items) {
      items.push_back({join_path(path, item.name), item.entry});
    }
  } while (!page.items.empty() && items.size() < page.total);
  return items;
}

std::vector<api::Item> files_below(const Server& server, std::uint64_t revision,
                                   const std::string& path) {
  remote::require_path(server.session(), revision, path);
  std::vector<api::Item> items;
  for (Change& file : remote::compare_all(server.session(), 0, revision, {path})) {
    items.push_back({std::move(file.path), file.after.value()});
  }
  return items;
}

// Adds the folders directly in one. They come first in a listing, so one page has enough of them.
void add_subfolders(const Server& server, std::uint64_t revision, const std::string& path,
                    std::vector<api::Item>& folders) {
  constexpr std::uint64_t kMaxInOne = 500;
  for (const api::Item& item : server.call(api::Browse{revision, path, 0, kMaxInOne}).items) {
    if (item.entry.is_folder()) {
      folders.push_back({join_path(path, item.name), item.entry});
    }
  }
}

}  // namespace

void read_file(const Context& context, const PathRequest& request,
               const std::function<void(std::string_view)>& take) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::string path = copy.checked_path(request.path);
  std::optional<Entry> entry = request.rev ? std::nullopt : copy.index().find(path).base;
  if (!entry) {
    const std::uint64_t revision = copy.revision_or_own(request.rev);
    entry = remote::file_at(copy.server().session(), revision, path);
  }
  if (!entry) {
    throw Error(Code::kInvalid, copy.quoted(path) + " is a folder", "",
                {Reason::kIsFolder, {path}});
  }
  copy.unlock();

  if (entry->size <= kSmallFileBytes) {
    take(copy.contents().read(*entry));
  } else {
    remote::stream_file(copy.server().session(), *entry, take);
  }
}

std::vector<api::Item> list_folder(const Context& context, const PathRequest& request,
                                   Depth depth) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::string path = copy.checked_path(request.path);
  const std::uint64_t revision = copy.revision_or_own(request.rev);
  const Server& server = copy.server();
  copy.unlock();
  return depth == Depth::kAllFiles ? files_below(server, revision, path)
                                   : items_at(server, revision, path);
}

std::vector<api::Item> outline_folders(const ServerContext& context, const std::string& rev,
                                       std::size_t limit) {
  const Server server(context.url, context.observer);
  const std::uint64_t revision = server.call(api::Resolve{rev}).revision.number;
  std::vector<api::Item> folders = {{"", {Mode::kFolder}}};
  for (api::Item& item : items_at(server, revision, "")) {
    folders.front().entry.size += item.entry.size;
    if (item.entry.is_folder()) {
      folders.push_back(std::move(item));
    }
  }
  constexpr std::size_t kEnoughFolders = 2000;
  for (std::size_t next = 1;
       next < std::min(folders.size(), limit) && folders.size() < kEnoughFolders; ++next) {
    add_subfolders(server, revision, std::string(folders[next].name), folders);
  }
  std::ranges::sort(folders, {}, [](const api::Item& item) { return split(item.name, '/'); });
  return folders;
}

remote::Blame blame(const Context& context, const PathRequest& request) {
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  const std::string path = copy.checked_path(request.path);
  const bool is_committed = request.rev || !copy.position().view.contains(path);
  const remote::BlameRequest wanted =
      is_committed ? remote::BlameRequest{copy.revision_or_own(request.rev), path}
                   : working_file(copy, path);
  const remote::Session& session = copy.server().session();
  copy.unlock();

  remote::Contents contents = copy.contents();
  remote::Blame found = remote::blame_file(session, contents, wanted);
  for (const std::string& caveat : found.caveats()) {
    copy.warn(caveat);
  }
  return found;
}

}  // namespace flr::client::operations
