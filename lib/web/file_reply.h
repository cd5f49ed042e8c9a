// How a committed file, or a preview of one, is served. It may hold a script, which must never run
// as one of FLR's own pages.
#pragma once

#include <string>
#include <string_view>

#include "lib/base/text.h"

namespace flr::web {

// The Content-Security-Policy of every such reply.
inline constexpr std::string_view kSandboxPolicy =
    "default-src 'none'; style-src 'unsafe-inline'; sandbox";

// What the policy of a page must allow for its viewers. They draw from blobs, and the files of a
// model may be data: addresses.
inline constexpr std::string_view kViewerPolicy =
    "img-src 'self' blob: data:; connect-src 'self' blob: data:; media-src 'self'; "
    "frame-src 'self'";

// The most that the viewer of tables loads.
inline constexpr std::size_t kMaxTableBytes = 8 << 20;

// A table's file in UTF-8, which spreadsheets often do not save.
inline std::string table_text(const std::string& bytes) {
  return decode_text(bytes).value_or(bytes);
}

}  // namespace flr::web
