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
#include "lib/content/earlier_chunks.h"
#include "lib/remote/sending.h"

namespace flr::web {
namespace {

std::optional<Entry> entry_in(const std::string& hex) {
  try {
    if (const std::optional<std::string> bytes = from_hex(hex)) {
      return Entry::from_bytes(*bytes);
    }
  } catch (const Error&) {
    // The request is at fault, and not the server's data.
  }
  UploadBody::require(false);
  return std::nullopt;
}

// Finds bases for the server's deltas, in the versions that an upload replaces.
class EarlierFiles {
 public:
  explicit EarlierFiles(const remote::Session& session) : session_(session) {}

  // `file` is from an UploadPlan's `replaced`, and is empty for a new file.
  Id base_for(const Piece& chunk, const std::string& file, std::uint64_t offset) {
    UploadBody::require(offset <= kMaxFileBytes);
    const std::optional<Entry> entry = entry_in(file);
    if (!entry || entry->size <= kSmallFileBytes) {
      return entry.value_or(Entry()).id;
    }
    if (file != last_file_) {
      last_file_ = file;
      last_chunks_ = EarlierChunks(chunks_of(*entry));
    }
    return last_chunks_.find({&chunk, 1}, offset)[0];
  }

 private:
  // The lists are read anew for each request, so only as many as that is worth.
  ChunkList chunks_of(const Entry& file) {
    constexpr std::uint64_t kMaxBytesListed = 2ULL << 30;
    if (file.size > kMaxBytesListed - bytes_listed_) {
      return {};
    }
    bytes_listed_ += file.size;
    return remote::chunks_to_replace(session_, file);
  }

  const remote::Session& session_;
  std::uint64_t bytes_listed_ = 0;
  std::string last_file_;
  EarlierChunks last_chunks_{{}};
};

}  // namespace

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
  EarlierFiles earlier(visit.session());
  // Each chunk comes after the version that its file replaces, and its offset in its file.
  while (!body.at_end()) {
    const std::string replaced = body.sized(kMaxTargetBytes);
    const std::uint64_t offset = body.number();
    const std::string bytes = body.sized(kSmallFileBytes);
    const Piece chunk{Id::of(ObjectKind::kChunk, bytes), bytes.size()};
    upload.objects.emplace_back(api::pack_object(chunk.id, bytes)).previous =
        earlier.base_for(chunk, replaced, offset);
    body.require(upload.objects.size() <= api::kPageItems);
  }
  visit.call(std::move(upload));
  return json_response(Data());
}

}  // namespace flr::web
