#include "lib/web/media.h"

#include <algorithm>
#include <map>
#include <string>

#include "lib/base/text.h"

namespace flr::web {

Media media_of(std::string_view path) {
  static const std::map<std::string, Media> by_extension = {
      {".avif", {MediaKind::kImage, "image/avif"}}, {".bmp", {MediaKind::kImage, "image/bmp"}},
      {".gif", {MediaKind::kImage, "image/gif"}},   {".ico", {MediaKind::kImage, "image/x-icon"}},
      {".jpeg", {MediaKind::kImage, "image/jpeg"}}, {".jpg", {MediaKind::kImage, "image/jpeg"}},
      {".png", {MediaKind::kImage, "image/png"}},   {".svg", {MediaKind::kImage, "image/svg+xml"}},
      {".webp", {MediaKind::kImage, "image/webp"}},

      {".flac", {MediaKind::kAudio, "audio/flac"}}, {".m4a", {MediaKind::kAudio, "audio/mp4"}},
      {".mp3", {MediaKind::kAudio, "audio/mpeg"}},  {".ogg", {MediaKind::kAudio, "audio/ogg"}},
      {".opus", {MediaKind::kAudio, "audio/ogg"}},  {".wav", {MediaKind::kAudio, "audio/wav"}},

      {".mp4", {MediaKind::kVideo, "video/mp4"}},   {".webm", {MediaKind::kVideo, "video/webm"}},
  };
  const std::string extension = ascii_lower(path.substr(std::min(path.rfind('.'), path.size())));
  const auto found = by_extension.find(extension);
  return found == by_extension.end() ? Media() : found->second;
}

}  // namespace flr::web
