#include "flr-client/operations/export_history.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "flr-client/remote/server.h"
#include "lib/api/migration_calls.h"
#include "lib/base/observer.h"
#include "lib/base/progress.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/git/stream_writer.h"
#include "lib/git/syntax.h"
#include "lib/remote/contents.h"
#include "lib/remote/fetching.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

// Each is a file's name, to which git adds ".lock" for a moment.
std::string with_short_parts(std::string_view name) {
  constexpr std::size_t kMaxPartBytes = 245;
  std::string shortened;
  for (const std::string_view part : split(name, '/')) {
    shortened += fmt::format("{}{}", shortened.empty() ? "" : "/", part.substr(0, kMaxPartBytes));
  }
  return shortened;
}

// Git keeps refs as files, so it has fewer names than FLR, and none below another.
void rename_for_git(std::vector<api::WholeRef>& refs, Observer& observer) {
  std::set<std::string> taken;
  for (const api::WholeRef& ref : refs) {
    taken.insert(ref.name);
  }
  const auto has_below = [&](const std::string& name) {
    const auto next = taken.lower_bound(name + '/');
    return next != taken.end() && next->starts_with(name + '/');
  };
  for (api::WholeRef& ref : refs) {
    std::string name = git::usable_ref_name(with_short_parts(ref.name));
    name.insert(0, name.starts_with("refs/") ? "" : "refs/");
    while (has_below(name) || (name != ref.name && taken.contains(name))) {
      name += '_';
    }
    if (name != ref.name) {
      observer.warn(fmt::format("git cannot take the name {}, so it becomes {}", quote(ref.name),
                                quote(name)));
      ref.name = *taken.insert(name).first;
      if (!ref.annotations.empty()) {
        ref.annotations.back().name = name.substr(api::kTagPrefix.size());
      }
    }
  }
}

// A page whose last revision has all of its changes.
api::ExportRevisions::Reply whole_page(const Server& server, std::uint64_t from) {
  api::ExportRevisions::Reply page = server.call(api::ExportRevisions{from});
  while (!page.after.empty()) {
    api::ExportRevisions::Reply rest = server.call(api::ExportRevisions{page.from, page.after});
    std::ranges::move(rest.revisions.at(0).changes,
                      std::back_inserter(page.revisions.back().changes));
    page.purged.insert(page.purged.end(), rest.purged.begin(), rest.purged.end());
    const bool goes_on = rest.from == page.from;
    page.after = goes_on ? rest.after : "";
    page.from += goes_on ? 0 : 1;
  }
  return page;
}

// A stream cannot leave content out, so a line that says so takes its place.
std::size_t stand_in_for_purged(api::ExportRevisions::Reply& page, remote::Contents& contents) {
  const std::set<Id> purged(page.purged.begin(), page.purged.end());
  std::size_t count = 0;
  for (api::WholeRevision& revision : page.revisions) {
    for (Change& change : revision.changes) {
      if (change.after && purged.contains(change.after->id)) {
        change.after = contents.add(change.after->mode, fmt::format("The content {} was purged.\n",
                                                                    change.after->id.hex()));
        ++count;
      }
    }
  }
  return count;
}

// So that they share their round trips.
void expect_new_files(const api::ExportRevisions::Reply& page, const git::StreamWriter& writer,
                      remote::Contents& contents) {
  std::set<Id> expected;
  for (const api::WholeRevision& revision : page.revisions) {
    for (const Change& change : revision.changes) {
      if (change.after && writer.lacks(*change.after) && expected.insert(change.after->id).second) {
        contents.expect(*change.after);
      }
    }
  }
}

}  // namespace

void export_history(const ServerContext& context,
                    const std::function<void(std::string_view)>& take) {
  const Server server(context.url, context.observer);
  remote::Contents contents(server.session());
  Progress progress(context.observer, "Exporting");

  const auto read = [&](const Entry& file, const git::StreamWriter::Write& write) {
    if (file.size > kSmallFileBytes) {
      remote::stream_file(server.session(), file, write);
    } else {
      write(contents.read(file));
    }
  };
  const auto write = [&](std::string_view text) {
    take(text);
    progress.advance(text.size());
  };
  std::vector<api::WholeRef> refs = remote::all_whole_refs(server.session());
  rename_for_git(refs, context.observer);
  std::uint64_t from = refs.empty() ? 0 : 1;
  git::StreamWriter writer(std::move(refs), read, write);

  std::size_t purged = 0;
  std::set<std::string> empty_folders;
  while (from != 0) {
    api::ExportRevisions::Reply page = whole_page(server, from);
    purged += stand_in_for_purged(page, contents);
    from = page.from;
    empty_folders.insert(page.empty_folders.begin(), page.empty_folders.end());
    expect_new_files(page, writer, contents);
    for (const api::WholeRevision& revision : page.revisions) {
      writer.add(revision);
    }
  }
  writer.finish();
  for (const std::string& path : empty_folders) {
    context.observer.warn(
        fmt::format("git cannot hold the empty folder {}, so it is left out", quote(path)));
  }
  if (purged > 0) {
    context.observer.warn(
        fmt::format("a notice stands in for {}, so git's ids differ from there on",
                    count_of(purged, "purged version")));
  }
}

}  // namespace flr::client::operations
