// The data for parts/viewer.html, which shows one version of a file or compares two.
//
// The page only names the versions. The browser loads and draws them, with the module of their kind
// in lib/web/modules. So the dashboard and the app need to decode nothing.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lib/api/preview_calls.h"
#include "lib/content/media.h"
#include "lib/web/data.h"

namespace flr::web {

// How one version of a file is shown.
struct Viewing {
  Viewing() = default;
  // A version that is absent, or is not an ordinary file, has no viewer.
  Viewing(std::string_view path, const std::optional<Entry>& version,
          std::span<const api::Converter> converters);

  [[nodiscard]] bool has_viewer() const { return media.kind != MediaKind::kNone; }

  // These two describe what the viewer loads: the converter's result, if there is one.
  std::string format;
  Media media;
  bool is_converted = false;
};

struct ShownVersion {
  Viewing viewing;
  std::string label;     // Such as "Before".
  std::string source;    // The address that the viewer loads.
  std::string download;  // It may be empty.
  std::uint64_t size = 0;
};

// The older version comes first. It is left out if it needs another viewer than the newer one.
// Returns null if none has a viewer.
nymph::Value viewer_data(std::vector<ShownVersion> versions);

}  // namespace flr::web
