// Which files a browser can show as a picture or play, judging by their names.
#pragma once

#include <string_view>

#include "lib/base/named_enum.h"

namespace flr::web {

// parts/media.html has a section for each of these but kNone, named as the value is.
FLR_NAMED_ENUM(MediaKind, kNone, kImage, kAudio, kVideo)

struct Media {
  MediaKind kind = MediaKind::kNone;
  std::string_view content_type = "application/octet-stream";
};

// Returns the defaults for any file that is not a picture, a sound or a video.
Media media_of(std::string_view path);

}  // namespace flr::web
