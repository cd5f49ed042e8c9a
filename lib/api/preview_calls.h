// Calls for previews: thumbnails, and what the admin's converters make of files that no viewer can
// show. The server makes them when they are first asked for.
//
// A file is named by its content, which the caller must be allowed to read, and by a path, which
// only tells its format.
#pragma once

#include "lib/api/history_calls.h"

namespace flr::api {

FLR_NAMED_ENUM(PreviewKind, kThumbnail, kConverted)

inline constexpr std::string_view kThumbnailFormat = "webp";
inline constexpr std::uint64_t kMaxPreviewedBytes = 256 << 20;

struct Converter {
  std::string name;
  std::vector<std::string> patterns;  // As in an ignore file, but in any letter case.
  std::string makes;                  // The format of its result, such as "svg".
  FLR_FIELDS(name, patterns, makes)

  [[nodiscard]] bool takes(std::string_view path) const;
};

// A file goes to the first of these that takes it.
struct ListConverters {
  static constexpr std::string_view kName = "flr.listConverters";
  static constexpr Need kNeed = Need::kRead;
  FLR_FIELDS()
  struct Reply {
    std::vector<Converter> items;
    FLR_FIELDS(items)
  };
};

// Waits up to a second for a preview. Throws kInvalid if that kind of file has none, and kPurged.
struct GetPreview {
  static constexpr std::string_view kName = "flr.getPreview";
  static constexpr Need kNeed = Need::kRead;
  FileVersion file;
  PreviewKind kind = PreviewKind::kThumbnail;
  FLR_FIELDS(file, kind)
  struct Reply {
    bool is_pending = false;  // Ask again.
    std::string problem;      // Why none could be made, as a sentence for people.
    std::string format;
    std::string data;
    FLR_FIELDS(is_pending, problem, format, data)
  };
};

// Returns a thumbnail for each of up to 200 files. It is empty unless it has been made already.
struct FindThumbnails {
  static constexpr std::string_view kName = "flr.findThumbnails";
  static constexpr Need kNeed = Need::kRead;
  static constexpr std::size_t kMaxFiles = 200;
  std::vector<FileVersion> files;
  FLR_FIELDS(files)
  struct Reply {
    std::vector<std::string> thumbnails;
    FLR_FIELDS(thumbnails)
  };
};

}  // namespace flr::api
