#include "lib/content/media.h"

#include <algorithm>
#include <array>

#include "lib/base/text.h"

namespace flr {
namespace {

struct MediaRow {
  std::string_view formats;  // Separated by spaces.
  Media media;
};

constexpr Media binary_media(MediaKind kind, std::string_view type = Media::kUnknownType) {
  return {kind, type, false};
}

constexpr auto kMediaRows = std::to_array<MediaRow>({
    {"avif", binary_media(MediaKind::kPicture, "image/avif")},
    {"bmp", binary_media(MediaKind::kPicture, "image/bmp")},
    {"gif", binary_media(MediaKind::kPicture, "image/gif")},
    {"ico", binary_media(MediaKind::kPicture, "image/x-icon")},
    {"jpeg jpg", binary_media(MediaKind::kPicture, "image/jpeg")},
    {"png", binary_media(MediaKind::kPicture, "image/png")},
    {"webp", binary_media(MediaKind::kPicture, "image/webp")},
    {"svg", {MediaKind::kPicture, "image/svg+xml"}},
    {"dds hdr psd tga tif tiff", binary_media(MediaKind::kPicture)},

    {"glb stl", binary_media(MediaKind::kModel)},
    {"gltf obj", {MediaKind::kModel}},

    {"flac", binary_media(MediaKind::kSound, "audio/flac")},
    {"m4a", binary_media(MediaKind::kSound, "audio/mp4")},
    {"mp3", binary_media(MediaKind::kSound, "audio/mpeg")},
    {"ogg opus", binary_media(MediaKind::kSound, "audio/ogg")},
    {"wav", binary_media(MediaKind::kSound, "audio/wav")},

    {"mp4", binary_media(MediaKind::kVideo, "video/mp4")},
    {"webm", binary_media(MediaKind::kVideo, "video/webm")},
    {"pdf", binary_media(MediaKind::kPdf, "application/pdf")},
    {"csv tsv", {MediaKind::kTable}},
    {"3mf docx fcstd kra odg odp ods odt ora pptx xlsx zip", binary_media(MediaKind::kArchive)},
});

}  // namespace

std::string format_of(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  const std::string format = dot == std::string_view::npos ? "" : ascii_lower(path.substr(dot + 1));
  const bool is_plain =
      format.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos;
  return is_plain ? format : "";
}

Media media_of_format(std::string_view format) {
  for (const MediaRow& row : kMediaRows) {
    if (std::ranges::count(split(row.formats, ' '), format) > 0) {
      return row.media;
    }
  }
  return {};
}

}  // namespace flr
