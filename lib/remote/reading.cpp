#include "lib/remote/reading.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "lib/api/merge_calls.h"
#include "lib/base/error.h"
#include "lib/base/pages.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/content/tree.h"
#include "lib/os/names.h"
#include "lib/remote/fetching.h"

namespace flr::remote {
namespace {

std::vector<Change> all_changes(const Session& session, api::Compare request) {
  std::vector<Change> changes;
  walk_changes(session, std::move(request), [&](Change& change) {
    changes.push_back(std::move(change));
    return true;
  });
  return changes;
}

}  // namespace

std::string spelling_at(const Session& session, std::uint64_t revision, const std::string& path) {
  if (!names_ignore_case() || path.empty() || revision == 0) {
    return path;
  }
  std::string spelled;
  for (const std::string_view name : split(path, '/')) {
    std::optional<std::string> found;
    for (api::Browse call{revision, spelled, 0, api::kPageItems};;) {
      const api::Browse::Reply page = session.call(call);
      for (const api::Item& item : page.items) {
        if (item.name == name || (!found && name_key(item.name) == name_key(name))) {
          found = item.name;
        }
      }
      call.offset += page.items.size();
      if (page.items.empty() || call.offset >= page.total) {
        break;
      }
    }
    if (!found) {
      return path;
    }
    spelled = join_path(spelled, *found);
  }
  return spelled;
}

std::optional<Entry> file_at(const Session& session, std::uint64_t revision,
                             const std::string& path) {
  return session.call(api::Browse{.revision = revision, .path = path, .limit = 1}).file;
}

void walk_changes(const Session& session, api::Compare request,
                  const std::function<bool(Change&)>& take) {
  for (bool more = request.from != request.to; more;) {
    api::Compare::Reply page = session.call(request);
    more = page.more && !page.changes.empty();
    for (Change& change : page.changes) {
      check_path(change.path);
      if (!change.from.empty()) {
        check_path(change.from);
      }
      if (change.path <= request.after || (change.after && change.after->is_folder())) {
        throw wrong_answer("its list of files is malformed");
      }
      request.after = change.path;
      if (!take(change)) {
        return;
      }
    }
  }
}

std::vector<Change> compare_all(const Session& session, std::uint64_t from, std::uint64_t to,
                                const std::vector<std::string>& paths) {
  return all_changes(session, {.from = from, .to = to, .paths = paths});
}

std::vector<Change> compare_for_merge(const Session& session, std::uint64_t from, std::uint64_t to,
                                      const std::vector<std::string>& paths) {
  return all_changes(session, {.from = from, .to = to, .paths = paths, .for_merge = true});
}

std::vector<api::FolderChange> compare_folders(const Session& session, std::uint64_t from,
                                               std::uint64_t to,
                                               const std::vector<std::string>& paths) {
  std::vector<api::FolderChange> folders;
  for (bool more = from != to; more;) {
    auto page = session.call(api::CompareFolders{from, to, paths, folders.size()});
    for (api::FolderChange& folder : page.items) {
      check_path(folder.path);
      folders.push_back(std::move(folder));
    }
    more = !page.items.empty() && folders.size() < page.total;
  }
  return folders;
}

std::vector<Change> shown_folder_changes(const Session& session, std::uint64_t from,
                                         std::uint64_t to, const std::vector<std::string>& paths) {
  std::vector<Change> changes;
  for (const auto& [path, is_added] : compare_folders(session, from, to, paths)) {
    if (!folder_test(session, is_added ? from : to)(path)) {
      Change& change = changes.emplace_back(Change{path});
      (is_added ? change.after : change.before) = empty_folder();
    }
  }
  return changes;
}

Attributes attributes_of(const std::vector<api::RuleFile>& files) {
  Attributes attributes;
  for (const api::RuleFile& file : files) {
    if (base_name(file.path) == kAttributesFile) {
      attributes.add_file(file.path, file.text);
    }
  }
  return attributes;
}

void walk_log(const Session& session, api::Log request,
              const std::function<void(api::Revision&)>& take) {
  const bool is_limited = request.limit > 0;
  do {
    api::Log::Reply page = session.call(request);
    std::ranges::for_each(page.revisions, take);
    request.before = page.next;
    request.limit -= std::min<std::uint64_t>(request.limit, page.revisions.size());
  } while (request.before != 0 && (!is_limited || request.limit > 0));
}

std::vector<api::WholeRef> all_whole_refs(const Session& session) {
  std::vector<api::WholeRef> refs;
  for (bool more = true; more;) {
    const auto page = session.call(api::ExportRefs{refs.size()}).refs;
    refs.insert(refs.end(), page.begin(), page.end());
    more = !page.empty();
  }
  return refs;
}

std::vector<api::LockInfo> all_locks(const Session& session, const std::string& path) {
  std::vector<api::LockInfo> locks;
  for (bool more = true; more;) {
    api::ListLocks::Reply page =
        session.call(api::ListLocks{locks.empty() ? "" : locks.back().path, path});
    more = page.more && !page.locks.empty();
    for (api::LockInfo& lock : page.locks) {
      check_path(lock.path);
      locks.push_back(std::move(lock));
    }
  }
  return locks;
}

std::vector<api::RefInfo> all_refs(const Session& session) {
  std::vector<api::RefInfo> refs;
  for (bool more = true; more;) {
    api::ListRefs::Reply page = session.call(api::ListRefs{refs.empty() ? "" : refs.back().name});
    more = page.more && !page.refs.empty();
    std::ranges::move(page.refs, std::back_inserter(refs));
  }
  if (std::ranges::none_of(refs, &api::RefInfo::is_default)) {
    refs.insert(refs.begin(), {.name = std::string(api::kDefaultBranch),
                               .is_default = true,
                               .rev = std::string(api::kDefaultBranch)});
  }
  return refs;
}

std::map<std::string, Entry> files_at(const Session& session, std::uint64_t revision,
                                      const std::vector<std::string>& paths) {
  constexpr std::size_t kPathsACall = 1000;
  std::map<std::string, Entry> files;
  for (const auto page : pages_of(paths, kPathsACall)) {
    for (Change& change : compare_all(session, 0, revision, {page.begin(), page.end()})) {
      files.emplace(std::move(change.path), change.after.value());
    }
  }
  return files;
}

std::function<bool(const std::string&)> folder_test(const Session& session,
                                                    std::uint64_t revision) {
  return [&session, revision](const std::string& folder) {
    try {
      return !file_at(session, revision, folder);
    } catch (const Error& error) {
      if (error.code() != Code::kNotFound) {
        throw;
      }
      return false;
    }
  };
}

std::optional<std::uint64_t> find_branch_head(const Session& session, const std::string& branch) {
  for (const api::RefInfo& ref : all_refs(session)) {
    if (!ref.is_tag && ref.name == branch) {
      return ref.revision.number;
    }
  }
  return std::nullopt;
}

}  // namespace flr::remote
