// A file's thumbnail, and what the admin's converter makes of it.
#include <atomic>

#include "fcgi/api/api.h"
#include "fcgi/pages/pages.h"
#include "lib/base/at_exit.h"
#include "lib/content/media.h"
#include "lib/remote/previews.h"
#include "lib/web/file_reply.h"

namespace flr::web {
namespace {

// Each request that waits for a preview holds a thread, and the rest must be left for pages.
constexpr int kMaxWaitingRequests = 64;

// The viewers show such an answer in place of the file.
Response note_instead(int status, const std::string& sentence) {
  return {.status = status, .type = "text/plain; charset=utf-8", .body = sentence + '\n'};
}

Response preview_of(Visit& visit, api::PreviewKind kind) {
  static std::atomic<int> waiting = 0;
  const AtExit counted([] { --waiting; });
  if (++waiting > kMaxWaitingRequests) {
    return note_instead(429, "The server is too busy to make this preview. Try again later.");
  }
  api::GetPreview::Reply preview =
      remote::fetch_preview(visit.session(), {{visit.path(), requested_file(visit)}, kind});
  if (!preview.problem.empty()) {
    return note_instead(422, preview.problem);
  }

  // The browser may keep it, but must ask each time, since rights can end.
  const std::string tag = '"' + to_hex(sha256(preview.data)) + '"';
  const bool is_known = visit.request.has_cached(tag);
  return {.status = is_known ? 304 : 200,
          .type = std::string(media_of_format(preview.format).content_type),
          .body = is_known ? "" : std::move(preview.data),
          .headers = {{"Content-Security-Policy", std::string(kSandboxPolicy)},
                      {"Cache-Control", "private, no-cache"},
                      {"Vary", "Cookie, Authorization"},
                      {"ETag", tag}}};
}

}  // namespace

Response thumbnail_file(Visit& visit) {
  return preview_of(visit, api::PreviewKind::kThumbnail);
}

Response converted_file(Visit& visit) {
  return preview_of(visit, api::PreviewKind::kConverted);
}

}  // namespace flr::web
