// Reads of trees, history, refs and locks that take several calls. fetching.h reads content.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/api/branch_calls.h"
#include "lib/api/history_calls.h"
#include "lib/api/lock_calls.h"
#include "lib/api/migration_calls.h"
#include "lib/content/attributes.h"
#include "lib/content/entry.h"
#include "lib/remote/session.h"

namespace flr::remote {

// The file at that path, or nullopt if it is a folder. Throws kNotFound if the revision has
// neither.
std::optional<Entry> file_at(const Session& session, std::uint64_t revision,
                             const std::string& path);
// Where this system ignores letter case: the path as the revision spells it, as far as it has it.
std::string spelling_at(const Session& session, std::uint64_t revision, const std::string& path);
inline void require_path(const Session& session, std::uint64_t revision, const std::string& path) {
  file_at(session, revision, path);
}

// Follows the pages until `take` returns false. Throws kInvalid if the server names a path that no
// collection can hold.
void walk_changes(const Session& session, api::Compare request,
                  const std::function<bool(Change&)>& take);
// Returns all changes between two revisions, in or below `paths` if there are any.
std::vector<Change> compare_all(const Session& session, std::uint64_t from, std::uint64_t to,
                                const std::vector<std::string>& paths = {});
// The same, with the renames whose old or new name another file has used.
std::vector<Change> compare_for_merge(const Session& session, std::uint64_t from, std::uint64_t to,
                                      const std::vector<std::string>& paths = {});

// The folders that are empty in only one of two revisions, in or below `paths` if there are any.
std::vector<api::FolderChange> compare_folders(const Session& session, std::uint64_t from,
                                               std::uint64_t to,
                                               const std::vector<std::string>& paths = {});
// The same as people are shown them, without the folders that only got files or lost them.
std::vector<Change> shown_folder_changes(const Session& session, std::uint64_t from,
                                         std::uint64_t to,
                                         const std::vector<std::string>& paths = {});

// The rules of all the .flrattributes among these files. Lines that make no sense are skipped.
Attributes attributes_of(const std::vector<api::RuleFile>& files);

// Follows the pages until `request.limit` revisions have come, or all if that is 0.
void walk_log(const Session& session, api::Log request,
              const std::function<void(api::Revision&)>& take);

// All locks in or below `path`.
std::vector<api::LockInfo> all_locks(const Session& session, const std::string& path = "");
// All branches and tags. The default branch is among them even before its first revision.
std::vector<api::RefInfo> all_refs(const Session& session);
// All refs as git knows them: with their annotations, and with those that are neither branches nor
// tags.
std::vector<api::WholeRef> all_whole_refs(const Session& session);

// Returns nullopt if there is no such branch.
std::optional<std::uint64_t> find_branch_head(const Session& session, const std::string& branch);

// The files that a revision has at or below these paths. A path that it lacks is no error.
std::map<std::string, Entry> files_at(const Session& session, std::uint64_t revision,
                                      const std::vector<std::string>& paths);

// Returns a function that asks the server whether the revision has a folder. It keeps `session`.
std::function<bool(const std::string&)> folder_test(const Session& session, std::uint64_t revision);

}  // namespace flr::remote
