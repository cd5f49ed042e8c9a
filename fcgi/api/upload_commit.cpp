// Commits the files whose chunks a page's script has sent. See chunk_uploads.cpp.
//
// The body has the form's fields as a text, and then for each file its name, its size, the count of
// its chunks, and each chunk's id and size. With the field "only_check" it has no chunks yet, and
// the answer names the files that need not be sent, and the versions that the others replace.
#include <fmt/format.h>

#include <set>

#include "fcgi/api/api.h"
#include "fcgi/api/committing.h"
#include "fcgi/api/upload_body.h"
#include "fcgi/api/upload_plan.h"
#include "fcgi/error_response.h"
#include "lib/base/text.h"
#include "lib/content/path.h"

namespace flr::web {
namespace {

constexpr std::uint64_t kMaxFileListBytes = 24 << 20;
// The confirmation travels in a cookie.
constexpr std::size_t kNamedFiles = 5;
constexpr std::uint64_t kMaxFieldBytes = 128 << 10;

std::vector<UploadedFile> read_files(Visit& visit, UploadBody& body) {
  std::vector<UploadedFile> files;
  std::set<std::string> names;
  while (!body.at_end()) {
    UploadedFile file{.name = body.sized(kMaxFieldBytes)};
    file.path = visit.flag("is_folder") ? join_path(visit.path(), file.name) : visit.path();
    file.size = body.number();
    for (std::uint64_t count = body.number(); count > 0; --count) {
      file.chunks.push_back({body.chunk_id(), body.number()});
    }
    if (!names.insert(file.path).second) {
      throw Error(Code::kInvalid, "two of the files would be " + quote(file.path), "",
                  "choose only one of them");
    }
    files.push_back(std::move(file));
    UploadBody::require(files.size() <= api::kPageItems);
  }
  UploadBody::require(!files.empty());
  return files;
}

std::string upload_in_words(const UploadPlan& plan, const Landed& outcome) {
  std::string words = fmt::format("Uploaded {} as revision {}.",
                                  plan.changes.size() == 1 ? quote(plan.changes[0].path)
                                                           : count_of(plan.changes.size(), "file"),
                                  outcome.revision);
  if (plan.unchanged > 0) {
    words += fmt::format(" You had not changed {}.", count_of(plan.unchanged, "other file"));
  }
  if (!plan.left_out.empty()) {
    words += fmt::format(" Left out as ignored, empty or reserved: {}.",
                         some_names(plan.left_out, kNamedFiles));
  }
  return words + remarks_on(outcome);
}

}  // namespace

Response commit_uploaded_files(Visit& visit) {
  UploadBody body(visit, kMaxFileListBytes);
  visit.request.form = parse_parameters(body.sized(kMaxFieldBytes));
  std::vector<UploadedFile> files = read_files(visit, body);
  api::Commit commit = begin_commit(visit);
  commit.message = visit.required("message");
  const UploadPlan plan = plan_upload(visit, commit.branch, std::move(files));
  commit.changes = plan.changes;

  if (plan.changes.empty() && plan.unchanged == 0) {
    throw Error(Code::kInvalid, "there is nothing to upload",
                "these are ignored, empty or reserved: " + some_names(plan.left_out, kNamedFiles),
                "choose other files");
  }
  if (visit.flag("only_check")) {
    if (!commit.changes.empty()) {
      check_commit(visit, commit);
    }
    return json_response(
        Data{{"left_out", nymph::Array(plan.left_out.begin(), plan.left_out.end())},
             {"replaced", plan.replaced}});
  }
  if (commit.changes.empty()) {
    throw plan.unchanged == 1
        ? nothing_changed()
        : Error(Code::kConflict, "none of these files has been changed",
                "each is the newest version, or as you downloaded it",
                "to bring an old version back, choose Restore in that file's history");
  }

  const Landed outcome = land(visit, std::move(commit));
  api::RecordFetch taken{plan.changes[0].path, outcome.revision};
  for (const Change& change : std::span(plan.changes).subspan(1)) {
    taken.more_paths.push_back(change.path);
  }
  record_fetch(visit, taken);
  visit.confirm(upload_in_words(plan, outcome));
  return upload_reply(visit);
}

}  // namespace flr::web
