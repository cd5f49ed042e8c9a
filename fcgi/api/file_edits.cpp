// Commits that need no upload: restoring, renaming, deleting and editing one file.
//
// Each names its base, the revision in which the user saw the file. The server refuses it if the
// file has changed since.
#include <fmt/core.h>

#include "fcgi/api/api.h"
#include "fcgi/api/committing.h"
#include "fcgi/editable_text.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/remote/fetching.h"
#include "lib/remote/reading.h"
#include "lib/remote/sending.h"

namespace flr::web {
namespace {

// The file as the revision `version` has it, even under an earlier name.
Entry old_version(Visit& visit, std::uint64_t version, std::uint64_t base) {
  std::string name = visit.path();
  for (const Change& change : remote::compare_all(visit.session(), version, base, visit.paths())) {
    name = change.path == visit.path() ? change.old_path() : name;
  }
  const std::optional<Entry> file = remote::file_at(visit.session(), version, name);
  if (!file) {
    throw Error(Code::kInvalid, fmt::format("in revision {}, {} is a folder", version, quote(name)),
                "", "restore its files one by one");
  }
  if (!remote::find_gone(visit.session(), {&file->id, 1}).empty()) {
    throw Error(Code::kPurged, "cannot restore that version", "its content was purged",
                "pick another version");
  }
  return *file;
}

Entry file_at_base(Visit& visit) {
  const std::uint64_t base = revision_number(visit, visit.required("base"));
  if (const std::optional<Entry> file = file_in_revision(visit, base)) {
    return *file;
  }
  throw Error(Code::kNotFound, fmt::format("revision {} has no file {}", base, quote(visit.path())),
              "", "check the path");
}

// Without a message of the user's, the commit gets the usual one.
Landed land_changes(Visit& visit, api::Commit commit, std::vector<Change> changes,
                    const std::string& usual) {
  commit.changes = std::move(changes);
  if (trim(commit.message).empty()) {
    commit.message = usual;
  }
  return land(visit, std::move(commit));
}

// Where the browser goes next, unless that is a review.
void go_on_to_files(Visit& visit, const Landed& outcome, const std::string& path) {
  if (outcome.review == 0) {
    visit.go_on_to(visit.link(join_path("files", path), {{"rev", outcome.branch}}));
  }
}

// The deepest folder above the path that the revision still has.
std::string remaining_folder(Visit& visit, std::uint64_t revision, std::string path) {
  const auto is_folder = remote::folder_test(visit.session(), revision);
  do {
    path = std::string(parent_path(path));
  } while (!path.empty() && !is_folder(path));
  return path;
}

}  // namespace

Value post_restore(Visit& visit) {
  const api::Commit commit = begin_commit(visit);
  const std::uint64_t version = revision_number(visit, visit.required("version"));
  const std::uint64_t base = revision_number(visit, visit.required("base"));
  const Change change{visit.path(), file_in_revision(visit, base),
                      old_version(visit, version, base)};
  if (change.after == change.before) {
    throw nothing_changed().with_hint("pick another version");
  }
  const Landed outcome = land_changes(
      visit, commit, {change}, fmt::format("Restore {} as of revision {}", change.path, version));
  visit.confirm(fmt::format("Revision {} restores {} as it was in revision {}.{}", outcome.revision,
                            quote(change.path), version, remarks_on(outcome)));
  return committed_json(outcome);
}

Value patch_file(Visit& visit) {
  const api::Commit commit = begin_commit(visit);
  const Entry file = file_at_base(visit);
  const std::string from = visit.path();
  std::string to(trim(visit.required("to")));
  if (to.ends_with('/')) {
    to += base_name(from);
  }
  check_path(to);
  if (to == from) {
    throw Error(Code::kInvalid, "that is the name that the file has already", "", "type another");
  }
  const std::uint64_t head = visit.call(api::Resolve::head_of(commit.branch)).revision.number;
  if (!remote::files_at(visit.session(), head, {to}).empty()) {
    throw Error(Code::kExists, quote(to) + " exists already", "",
                "type another name; to move the file into a folder, end that with '/'");
  }
  const Landed outcome = land_changes(visit, commit, {{from, file}, {to, std::nullopt, file, from}},
                                      fmt::format("Rename {} to {}", from, to));
  visit.confirm(fmt::format("Revision {} renames {} to {}.{}", outcome.revision, quote(from),
                            quote(to), remarks_on(outcome)));
  go_on_to_files(visit, outcome, to);
  return committed_json(outcome);
}

Value delete_file(Visit& visit) {
  const api::Commit commit = begin_commit(visit);
  const std::string path = visit.path();
  const Landed outcome =
      land_changes(visit, commit, {{path, file_at_base(visit)}}, "Delete " + path);
  visit.confirm(fmt::format("Revision {} deletes {}. Its history can restore it.{}",
                            outcome.revision, quote(path), remarks_on(outcome)));
  go_on_to_files(visit, outcome, remaining_folder(visit, outcome.revision, path));
  return committed_json(outcome);
}

Value post_edit(Visit& visit) {
  const api::Commit commit = begin_commit(visit);
  const std::string path = visit.path();
  const Entry file = file_at_base(visit);
  EditableText editable = editable_text_of(visit.session(), file);
  const Attributes rules = remote::attributes_of(visit.call(api::RuleFiles{commit.branch}).files);
  if (const AttributeRule* rule = rules.ending_rule(path)) {
    editable.has_crlf = rule->ending == Ending::kCrlf;
  }
  const std::string bytes = editable.saved(visit.typed_text("text"));
  const Entry edited = entry_for(file.mode, bytes);
  if (edited == file) {
    throw nothing_changed().with_hint("change the text, or cancel");
  }
  const remote::Outgoing content{edited.id, bytes, file.id};
  remote::send_objects(visit.session(), {&content, 1});
  const Landed outcome = land_changes(visit, commit, {{path, file, edited}}, "Edit " + path);
  visit.confirm(fmt::format("Saved {} as revision {}.{}", quote(path), outcome.revision,
                            remarks_on(outcome)));
  go_on_to_files(visit, outcome, path);
  return committed_json(outcome);
}

}  // namespace flr::web
