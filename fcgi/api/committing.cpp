#include "fcgi/api/committing.h"

#include <fmt/format.h>

#include "fcgi/error_response.h"
#include "fcgi/forms.h"
#include "fcgi/views/rows.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/path.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"
#include "lib/remote/reviews.h"

namespace flr::web {

std::optional<Entry> file_in_revision(Visit& visit, std::uint64_t revision) {
  check_path(visit.path());
  const auto files =
      visit.call(api::Compare{.to = revision, .paths = visit.paths(), .limit = 1}).changes;
  if (!files.empty() && files[0].path != visit.path()) {
    throw Error(Code::kConflict, quote(visit.path()) + " is a folder", "", "name a file in it");
  }
  return files.empty() ? std::nullopt : files[0].after;
}

api::Commit begin_commit(Visit& visit) {
  visit.require_login();
  return {.key = api::new_key(),
          .branch = visit.field("branch").empty() ? visit.call(api::Resolve{}).branch
                                                  : visit.field("branch"),
          .message = visit.field("message"),
          .zone = local_zone(),
          .keep_locks = visit.flag("keep_lock")};
}

Entry placeholder(const std::optional<Entry>& base, std::uint64_t size) {
  if (size > kMaxFileBytes) {
    throw Error(Code::kTooLarge, "a file holds at most " + human_bytes(kMaxFileBytes), "",
                "split it");
  }
  const ObjectKind kind = size > kSmallFileBytes ? ObjectKind::kList : ObjectKind::kChunk;
  return {base && base->is_regular() ? base->mode : Mode::kFile, Id::of(kind, api::new_key()),
          size};
}

void check_commit(Visit& visit, api::Commit commit) {
  commit.only_check = true;
  try {
    visit.call(std::move(commit));
  } catch (const Error& error) {
    // The server checks the protection last, so nothing else is wrong with the commit.
    if (error.details().reason != Reason::kProtectedBranch || !visit.flag("review")) {
      throw;
    }
  }
}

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

bool has_same_content(const std::optional<Entry>& one, const std::optional<Entry>& other) {
  return (one ? one->id : Id()) == (other ? other->id : Id());
}

Error nothing_changed() {
  return {Code::kConflict, "that is the version that is there already", "",
          "choose the file that you changed"};
}

std::string last_change_in_words(Visit& visit, const std::string& path, std::uint64_t head) {
  const auto changes = visit.call(api::Log{.revision = head, .path = path, .limit = 1}).revisions;
  if (changes.empty()) {
    return "this branch never had it";
  }
  const api::Revision& change = changes[0];
  return fmt::format("its last change is revision {} by {}, {}: {}", change.number,
                     printable(change.author.name), age(change.committer.time),
                     printable(subject_of(change)));
}

Error would_lose_work(Visit& visit, const std::string& path, std::uint64_t head, bool was_taken,
                      bool exists) {
  const std::string message =
      was_taken ? fmt::format("{} has been {} since you downloaded or locked it", quote(path),
                              exists ? "changed" : "deleted")
                : fmt::format(
                      "you have not downloaded or locked {} here, so your file may be based on "
                      "an older version",
                      quote(path));
  return {Code::kOutOfDate, message, last_change_in_words(visit, path, head),
          Details{Reason::kUploadingOldVersion, {path}, {std::to_string(head)}}};
}

Value committed_json(const Landed& outcome) {
  return Data{{"revision", outcome.revision},
              {"id", outcome.id.hex()},
              {"branch", outcome.branch},
              {"review", number_or_null(outcome.review)},
              {"warnings", nymph::Array(outcome.warnings.begin(), outcome.warnings.end())}};
}

std::string remarks_on(const Landed& outcome) {
  std::string remarks = outcome.review == 0 ? "" : " It waits for this review.";
  remarks += outcome.released > 0 ? " Your lock on it has ended." : "";
  for (const std::string& warning : outcome.warnings) {
    remarks += fmt::format(" Note that {}.", warning);
  }
  return remarks;
}

Response upload_reply(Visit& visit) {
  const std::string next = visit.field("next");
  Response response = json_response(
      Data{{"next", text_or_null(next.empty() ? "" : visit.site.address.prefix + next)}});
  send_confirmation(visit, response);
  return response;
}

}  // namespace flr::web
