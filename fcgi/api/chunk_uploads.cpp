// The routes by which a page's script sends only the chunks that the server lacks. See
// modules/upload_worker.js for the other end.
//
// They ask the server with the visitor's rights, so a chunk that only a hidden file has counts as
// missing. Chunks stay on the server without a commit, so an upload that was cut resumes.
#include <unordered_set>

#include "fcgi/api/api.h"
#include "fcgi/api/upload_body.h"
#include "fcgi/error_response.h"
#include "lib/content/chunker.h"
#include "lib/remote/sending.h"

namespace flr::web {

Response find_missing_chunks(Visit& visit) {
  UploadBody body(visit, api::kPageItems * Id::kSize);
  std::vector<Id> ids;
  while (!body.at_end()) {
    ids.push_back(body.chunk_id());
  }

  // A chunk that is named twice is missing only once.
  const std::vector<Id> lacked = visit.call(api::FindMissing{ids}).ids;
  std::unordered_set<Id> missing(lacked.begin(), lacked.end());
  nymph::Array indexes;
  for (std::uint64_t index = 0; index < ids.size(); ++index) {
    if (missing.erase(ids[index]) > 0) {
      indexes.emplace_back(index);
    }
  }
  return json_response(Data{{"missing", std::move(indexes)}});
}

Response post_chunks(Visit& visit) {
  UploadBody body(visit, api::kBatchBytes + 2 * kSmallFileBytes);
  api::PutObjects upload;
  while (!body.at_end()) {
    const std::string bytes = body.sized(kSmallFileBytes);
    upload.objects.push_back(api::pack_object(Id::of(ObjectKind::kChunk, bytes), bytes));
    body.require(upload.objects.size() <= api::kPageItems);
  }
  visit.call(std::move(upload));
  return json_response(Data());
}

}  // namespace flr::web
