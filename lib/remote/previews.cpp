#include "lib/remote/previews.h"

#include <chrono>
#include <thread>

namespace flr::remote {

api::GetPreview::Reply fetch_preview(const Session& session, const api::GetPreview& request) {
  // A converter may be allowed two minutes.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(150);
  while (std::chrono::steady_clock::now() < deadline) {
    api::GetPreview::Reply reply = session.call(request);
    if (!reply.is_pending) {
      return reply;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  return {.problem = "The server is too busy to make this preview. Try again later."};
}

}  // namespace flr::remote
