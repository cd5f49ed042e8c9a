#include "lib/web/viewer.h"

#include <algorithm>

namespace flr::web {

Viewing::Viewing(std::string_view path, const std::optional<Entry>& version,
                 std::span<const api::Converter> converters) {
  if (!version || !version->is_regular()) {
    return;
  }
  const auto converter = std::ranges::find_if(
      converters, [&](const api::Converter& each) { return each.takes(path); });
  is_converted = converter != converters.end();
  format = is_converted ? converter->makes : format_of(path);
  media = media_of_format(format);
}

nymph::Value viewer_data(std::vector<ShownVersion> versions) {
  std::erase_if(versions, [](const ShownVersion& each) { return !each.viewing.has_viewer(); });
  if (versions.empty()) {
    return {};
  }
  const MediaKind kind = versions.back().viewing.media.kind;
  std::erase_if(versions,
                [&](const ShownVersion& each) { return each.viewing.media.kind != kind; });
  const auto row = [](const ShownVersion& version) {
    const Viewing& viewing = version.viewing;
    return Data{{"label", version.label},
                {"source", version.source},
                {"download", version.download},
                {"format", viewing.format},
                {"bytes", viewing.is_converted ? 0 : version.size},
                {"is_native", viewing.media.is_native()}};
  };
  return Data{{"kind", name_of(kind)},
              {std::string("is_") + name_of(kind), true},
              {"is_native_kind", versions.back().viewing.media.is_native()},
              {"versions", rows_of(versions, row)}};
}

}  // namespace flr::web
