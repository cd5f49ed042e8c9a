// Commits one file whose whole content is the body of the request.
//
// An upload replaces only the version that it was made from, which is its base. A program names the
// base. For a logged-in browser, it is the version that the server saw the user download or lock.
#include <fmt/core.h>

#include "fcgi/api/api.h"
#include "fcgi/api/committing.h"
#include "fcgi/error_response.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/remote/sending.h"

namespace flr::web {
namespace {

// Without a base, the file must be new.
api::Commit checked_commit(Visit& visit, api::Commit commit, const std::optional<Entry>& base,
                           std::uint64_t size) {
  commit.message = visit.required("message");
  commit.changes = {{visit.path(), base, placeholder(base, size)}};
  check_commit(visit, commit);
  return commit;
}

// Passes the next `size` bytes of the body on to the server as they arrive, and commits them.
Landed send_and_commit(Visit& visit, api::Commit commit, std::uint64_t size) {
  const auto slot = visit.transfer_slot();
  Change& change = commit.changes[0];
  remote::Uploader uploader(visit.session());
  const Piece content = uploader.add_version(size, visit.request.read_body, change.before);
  uploader.finish();
  change.after = Entry{change.after->mode, content.id, content.size};
  if (change.after == change.before) {
    throw nothing_changed();
  }
  return land(visit, std::move(commit));
}

// The version that the form's upload replaces. Throws if that would lose someone's work.
std::optional<Entry> base_of_form(Visit& visit, const std::string& branch) {
  const std::string path = visit.path();
  const std::uint64_t head = visit.call(api::Resolve::head_of(branch)).revision.number;
  const std::optional<Entry> newest = file_in_revision(visit, head);
  if (visit.flag("is_new")) {
    if (newest) {
      throw Error(Code::kExists, quote(path) + " exists already",
                  last_change_in_words(visit, path, head),
                  {Reason::kUploadingExistingName, {path}});
    }
    return std::nullopt;
  }

  // After a refusal, the user may choose to replace the version that it told them about.
  const std::uint64_t chosen = visit.number("replace");
  const std::optional<Entry> base =
      chosen != 0 ? file_in_revision(visit, chosen) : visit.call(api::LastFetch{path}).file;
  if ((base || chosen != 0) && has_same_content(base, newest)) {
    return newest;
  }
  throw would_lose_work(visit, path, head, base.has_value(), newest.has_value());
}

}  // namespace

Value put_file(Visit& visit) {
  const api::Commit begun = begin_commit(visit);
  const std::string base = visit.field("base");
  const std::uint64_t size = visit.request.length;
  const api::Commit commit = checked_commit(
      visit, begun, file_in_revision(visit, base.empty() ? 0 : revision_number(visit, base)), size);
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

  const api::Commit begun = begin_commit(visit);
  const api::Commit commit = checked_commit(visit, begun, base_of_form(visit, begun.branch), size);
  if (visit.flag("only_check")) {
    return json_response(Data());
  }
  const Landed outcome = send_and_commit(visit, commit, size);
  record_fetch(visit, {visit.path(), outcome.revision});
  visit.confirm(fmt::format("Uploaded {} as revision {}.{}", quote(visit.path()), outcome.revision,
                            remarks_on(outcome)));
  return upload_reply(visit);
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
