// What kind of work a file holds, judging by its name. That decides which viewer shows it, and
// whether it gets a thumbnail.
#pragma once

#include <string>
#include <string_view>

#include "lib/base/named_enum.h"

namespace flr {

// lib/web/modules has a viewer for each of these but kNone, kVideo and kPdf, which browsers show
// themselves. kArchive is a document that is saved as a zip archive.
FLR_NAMED_ENUM(MediaKind, kNone, kPicture, kModel, kSound, kVideo, kPdf, kTable, kArchive)

struct Media {
  static constexpr std::string_view kUnknownType = "application/octet-stream";

  MediaKind kind = MediaKind::kNone;
  // Only what a browser can show by itself has another type than this.
  std::string_view content_type = kUnknownType;
  bool may_be_text = true;

  [[nodiscard]] bool is_native() const { return content_type != kUnknownType; }
  [[nodiscard]] bool has_thumbnail() const {
    return kind == MediaKind::kPicture || kind == MediaKind::kArchive;
  }
};

// The extension of the path's last name, in lower case and without its dot. It is empty unless it
// has only ASCII letters, digits and '_'.
std::string format_of(std::string_view path);

// Returns the defaults for a format that has no viewer.
Media media_of_format(std::string_view format);

inline Media media_of(std::string_view path) {
  return media_of_format(format_of(path));
}

}  // namespace flr
