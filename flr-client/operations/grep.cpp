#include "flr-client/operations/grep.h"

#include "flr-client/workcopy/new_names.h"
#include "flr-client/workcopy/scan.h"
#include "flr-client/workcopy/working_copy.h"
#include "lib/base/pages.h"
#include "lib/base/progress.h"
#include "lib/base/task_pool.h"
#include "lib/base/text.h"
#include "lib/content/line_pattern.h"
#include "lib/content/text_diff.h"
#include "lib/os/machine.h"
#include "lib/remote/reading.h"

namespace flr::client::operations {
namespace {

using TakeMatch = std::function<void(const api::GrepMatch&)>;

void hand_over_page(WorkingCopy& copy, const api::Grep::Reply& page, const TakeMatch& take) {
  std::ranges::for_each(page.matches, take);
  for (const auto& [path, reason] : page.skipped) {
    copy.warn(fmt::format("{} was not searched: {}", copy.quoted(path), printable(reason)));
  }
}

// Returns nullopt for a binary file. Of a large one, it reads only the start.
std::optional<std::string> text_on_disk(Disk& disk, const std::string& path, std::uint64_t size) {
  constexpr std::size_t kFirstReadBytes = 256 << 10;
  const File file = disk.open(path);
  std::string bytes(std::min<std::uint64_t>(size, kFirstReadBytes), '\0');
  bytes.resize(file.read_at(0, bytes));
  if (size > kFirstReadBytes && starts_like_text(bytes)) {
    if (size > kMaxTextBytes) {
      throw Error(Code::kTooLarge, "it is larger than " + human_bytes(kMaxTextBytes));
    }
    bytes.resize(size);
    bytes.resize(file.read_at(0, bytes));
  }
  return searchable_text(std::move(bytes));
}

void search_on_disk(Disk& disk, const std::string& path, const LinePattern& pattern,
                    bool first_only, api::Grep::Reply& found) {
  try {
    const std::optional<DiskFile> file = disk.examine(path);
    if (!file || !file->is_storable() || file->mode == Mode::kSymlink) {
      return;
    }
    const std::size_t count = found.matches.size();
    const auto take = [&](const MatchedLine& line) {
      const std::size_t begin = line.match.data() - line.text.data();
      found.matches.push_back(
          {path, line.number, std::string(line.text), begin, begin + line.match.size()});
    };
    pattern.search(text_on_disk(disk, path, file->stamp.size).value_or(""), 0, take,
                   [&] { return !first_only || found.matches.size() == count; });
  } catch (const Error& error) {
    found.skipped.push_back({path, error.summary()});
  }
}

void grep_disk(WorkingCopy& copy, const api::Grep& search, const LinePattern& pattern,
               const TakeMatch& take) {
  for (const std::string& path : search.paths) {
    if (!path.empty() && !copy.index().has_rows(path)) {
      require_in_view(copy, copy.position().view, path, "cannot search");
    }
  }
  require_tracked(copy, search.paths);
  std::vector<std::string> paths;
  for (RowStamp& row : copy.index().stamps(PathSet(search.paths))) {
    if (row.present) {
      paths.push_back(std::move(row.path));
    }
  }
  copy.unlock();

  // Each round is searched on all cores, and then handed over in order. So memory stays bounded.
  constexpr std::size_t kFilesARound = 4096;
  constexpr std::size_t kFilesATask = 64;
  std::vector<api::Grep::Reply> found;
  TaskPool pool(core_count());
  for (const auto round : pages_of(paths, kFilesARound)) {
    copy.observer().throw_if_cancelled();
    const auto tasks = pages_of(round, kFilesATask);
    found.assign(tasks.size(), {});
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      pool.add([&, task = tasks[i], i] {
        Disk disk(copy.disk());
        for (const std::string& path : task) {
          search_on_disk(disk, path, pattern, search.first_only, found[i]);
        }
      });
    }
    pool.wait();
    for (const api::Grep::Reply& page : found) {
      hand_over_page(copy, page, take);
    }
  }
}

void grep_on_server(WorkingCopy& copy, api::Grep search, const TakeMatch& take) {
  const remote::Session& session = copy.server().session();
  copy.unlock();
  for (const std::string& path : search.paths) {
    remote::require_path(session, search.revision, path);
  }
  search.after.clear();
  do {
    api::Grep::Reply page;
    {
      // The line of progress must be gone before matches are shown.
      Progress progress(copy.observer());
      if (!search.after.empty()) {
        progress.report("Searching " + printable(search.after.substr(0, search.after.find("//"))));
      }
      page = session.call(search);
    }
    hand_over_page(copy, page, take);
    search.after = page.next;
  } while (!search.after.empty());
}

}  // namespace

void grep(const Context& context, const GrepRequest& request, const TakeMatch& take) {
  api::Grep search = request.search;
  const LinePattern pattern(search.pattern,
                            {search.ignores_case, search.is_fixed, search.whole_words});
  WorkingCopy copy(context, WorkingCopy::Use::kRead);
  search.paths = copy.checked_paths(search.paths);
  if (request.rev) {
    search.revision = copy.revision_or_own(request.rev);
    grep_on_server(copy, std::move(search), take);
  } else {
    grep_disk(copy, search, pattern, take);
  }
}

}  // namespace flr::client::operations
