// Commits one file: one that is sent over HTTP, by a program or by the upload form, or an old
// version.
//
// An upload replaces only the version that it was made from, which is its base. A program names the
// base. For the form, it is the version that the server saw the user download or lock.
#include <fmt/core.h>

#include "fcgi/api/api.h"
#include "fcgi/forms.h"
#include "fcgi/views/rows.h"
#include "lib/api/branch_calls.h"
#include "lib/api/fetch_calls.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"
#include "lib/remote/reading.h"
#include "lib/remote/reviews.h"
#include "lib/remote/sending.h"

namespace flr::web {
namespace {

// The file at the request's path, or nullopt if the revision has nothing there. Throws for a
// folder.
std::optional<Entry> file_in_revision(Visit& visit, std::uint64_t revision) {
  const auto files =
      visit.call(api::Compare{.to = revision, .paths = visit.paths(), .limit = 1}).changes;
  if (!files.empty() && files[0].path != visit.path()) {
    throw Error(Code::kConflict, quote(visit.path()) + " is a folder", "", "name a file in it");
  }
  return files.empty() ? std::nullopt : files[0].after;
}

// Returns the branch that the request uploads to.
std::string begin_upload(Visit& visit) {
  visit.require_login();
  check_path(visit.path());
  return visit.field("branch").empty() ? visit.call(api::Resolve{}).branch : visit.field("branch");
}

struct Landed : api::Committed {
  std::string branch;
  std::uint64_t review = 0;
};

// With the field "review", the commit goes to a new branch, and a review of that is opened.
Landed land(Visit& visit, api::Commit commit) {
  if (!visit.flag("review")) {
    return {visit.call(commit), commit.branch};
  }
  const std::string target = commit.branch;
  const std::uint64_t head = visit.call(api::Resolve::head_of(target)).revision.number;
  commit.branch =
      remote::create_review_branch(visit.session(), visit.account().user, commit.message, head);
  Landed landed{{}, commit.branch};
  try {
    landed = {visit.call(commit), commit.branch};
  } catch (const Error&) {
    // This is refused if the commit did land. The commit's error is the one to report.
    try {
      visit.call(api::DeleteRef{commit.branch});
    } catch (const Error&) {
    }
    throw;
  }
  landed.review = visit.call(remote::review_request(commit.branch, target, commit.message)).number;
  visit.go_on_to(visit.link(fmt::format("reviews/{}", landed.review)));
  return landed;
}

// Tries the commit with placeholder content, so that a refusal comes before the long upload.
// Without a base, the file must be new.
api::Commit checked_commit(Visit& visit, const std::string& branch,
                           const std::optional<Entry>& base, std::uint64_t size) {
  api::Commit commit{.key = api::new_key(),
                     .branch = branch,
                     .message = visit.required("message"),
                     .zone = local_zone(),
                     .keep_locks = visit.flag("keep_lock"),
                     .only_check = true};
  if (size > kMaxFileBytes) {
    throw Error(Code::kTooLarge, "a file holds at most " + human_bytes(kMaxFileBytes), "",
                "split it");
  }
  const Mode mode = base && base->is_regular() ? base->mode : Mode::kFile;
  const ObjectKind kind = size > kSmallFileBytes ? ObjectKind::kList : ObjectKind::kChunk;
  commit.changes = {{visit.path(), base, Entry{mode, Id::of(kind, commit.key), size}}};
  try {
    visit.call(commit);
  } catch (const Error& error) {
    // The server checks the protection last, so nothing else is wrong with the commit.
    if (error.details().reason != Reason::kProtectedBranch || !visit.flag("review")) {
      throw;
    }
  }
  return commit;
}

// Passes the next `size` bytes of the body on to the server as they arrive, and commits them.
Landed send_and_commit(Visit& visit, api::Commit commit, std::uint64_t size) {
  const auto slot = visit.transfer_slot();
  Change& change = commit.changes[0];
  remote::Uploader uploader(visit.session());
  const Piece content =
      uploader.add(size, visit.request.read_body, change.before.value_or(Entry()).id);
  uploader.finish();
  change.after = Entry{change.after->mode, content.id, content.size};
  if (change.after == change.before) {
    throw Error(Code::kConflict, "that is the version that is there already", "",
                "choose the file that you changed");
  }
  commit.only_check = false;
  return land(visit, std::move(commit));
}

// For example: "revision 7 by alice, 2 hours ago: Reroute".
std::string last_change_in_words(Visit& visit, std::uint64_t head) {
  const auto changes =
      visit.call(api::Log{.revision = head, .path = visit.path(), .limit = 1}).revisions;
  const api::Revision& change = changes.at(0);
  return fmt::format("revision {} by {}, {}: {}", change.number, printable(change.author.name),
                     age(change.committer.time), printable(subject_of(change)));
}

// The version that the form's upload replaces. Throws if that would lose someone's work.
std::optional<Entry> base_of_form(Visit& visit, const std::string& branch) {
  const std::string path = visit.path();
  const std::uint64_t head = visit.call(api::Resolve::head_of(branch)).revision.number;
  const std::optional<Entry> newest = file_in_revision(visit, head);
  if (visit.flag("is_new")) {
    if (newest) {
      throw Error(Code::kExists, quote(path) + " exists already",
                  "its last change is " + last_change_in_words(visit, head),
                  {Reason::kUploadingExistingName, {path}});
    }
    return std::nullopt;
  }

  // After a refusal, the user may choose to replace the version that it told them about.
  const std::uint64_t chosen = visit.number("replace");
  const std::optional<Entry> base =
      chosen != 0 ? file_in_revision(visit, chosen) : visit.call(api::LastFetch{path}).file;
  const auto content_of = [](const std::optional<Entry>& file) { return file ? file->id : Id(); };
  if ((base || chosen != 0) && content_of(base) == content_of(newest)) {
    return newest;
  }
  const std::string message =
      base ? fmt::format("{} has been {} since you downloaded or locked it", quote(path),
                         newest ? "changed" : "deleted")
           : fmt::format(
                 "you have not downloaded or locked {} here, so your file may be based on "
                 "an older version",
                 quote(path));
  throw Error(Code::kOutOfDate, message, "its last change is " + last_change_in_words(visit, head),
              {Reason::kUploadingOldVersion, {path}, {std::to_string(head)}});
}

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

Value committed_json(const Landed& outcome) {
  return Data{{"revision", outcome.revision},
              {"id", outcome.id.hex()},
              {"branch", outcome.branch},
              {"review", number_or_null(outcome.review)},
              {"warnings", nymph::Array(outcome.warnings.begin(), outcome.warnings.end())}};
}

// The sentences that follow the confirmation of a commit.
std::string remarks_on(const Landed& outcome) {
  std::string remarks = outcome.review == 0 ? "" : " It waits for this review.";
  remarks += outcome.released > 0 ? " Your lock on it has ended." : "";
  for (const std::string& warning : outcome.warnings) {
    remarks += fmt::format(" Note that {}.", warning);
  }
  return remarks;
}

}  // namespace

Value post_restore(Visit& visit) {
  const std::string branch = begin_upload(visit);
  const std::uint64_t version = revision_number(visit, visit.required("version"));
  const std::uint64_t base = revision_number(visit, visit.required("base"));
  const Change change{visit.path(), file_in_revision(visit, base),
                      old_version(visit, version, base)};
  if (change.after == change.before) {
    throw Error(Code::kConflict, "that is the version that is there already", "",
                "pick another version");
  }
  const std::string message = fmt::format("Restore {} as of revision {}", change.path, version);
  const Landed outcome = land(
      visit,
      api::Commit{.key = api::new_key(),
                  .branch = branch,
                  .message = visit.trimmed("message").empty() ? message : visit.field("message"),
                  .zone = local_zone(),
                  .changes = {change}});
  visit.confirm(fmt::format("Revision {} restores {} as it was in revision {}.{}", outcome.revision,
                            quote(change.path), version, remarks_on(outcome)));
  return committed_json(outcome);
}

Value put_file(Visit& visit) {
  const std::string branch = begin_upload(visit);
  const std::string base = visit.field("base");
  const std::uint64_t size = visit.request.length;
  const api::Commit commit = checked_commit(
      visit, branch, file_in_revision(visit, base.empty() ? 0 : revision_number(visit, base)),
      size);
  return committed_json(send_and_commit(visit, commit, size));
}

Response upload_from_form(Visit& visit) {
  // The fields come first in the body, because an address has no room for a long message.
  const std::uint64_t field_bytes = std::min(visit.number("fields"), visit.request.length);
  const std::uint64_t size = visit.request.length - field_bytes;
  read_form(visit.request, field_bytes);
  if (visit.flag("is_new")) {
    visit.route_fields["path"] = join_path(visit.path(), visit.required("name"));
  }

  const std::string branch = begin_upload(visit);
  const api::Commit commit = checked_commit(visit, branch, base_of_form(visit, branch), size);
  Response response{.type = "application/json", .body = "{}\n"};
  if (visit.flag("only_check")) {
    return response;
  }
  const Landed outcome = send_and_commit(visit, commit, size);
  const std::string next = visit.field("next");
  response.body =
      to_json(Data{{"next", text_or_null(next.empty() ? "" : visit.site.address.prefix + next)}}) +
      '\n';
  record_fetch(visit, {visit.path(), outcome.revision});
  visit.confirm(fmt::format("Uploaded {} as revision {}.{}", quote(visit.path()), outcome.revision,
                            remarks_on(outcome)));
  send_confirmation(visit, response);
  return response;
}

std::function<void()> fetch_recorder(Visit& visit, const api::RecordFetch& fetch) {
  // Programs name the base of their uploads themselves.
  if (visit.request.is_for_api() || visit.account().user.empty() || !visit.opened().may_write) {
    return [] {};
  }
  return [session = visit.session(), fetch] {
    try {
      session.call(fetch);
    } catch (const Error& error) {
      // A server whose disk is full must still serve downloads.
      if (error.code() != Code::kNoSpace) {
        throw;
      }
    }
  };
}

void record_fetch(Visit& visit, const api::RecordFetch& fetch) {
  fetch_recorder(visit, fetch)();
}

}  // namespace flr::web
