#include "flr-server/previews/preview_settings.h"

#include <algorithm>

#include "lib/base/text.h"
#include "lib/content/media.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

std::vector<std::string> comma_separated(std::string_view value) {
  std::vector<std::string> items;
  for (const std::string_view item : split(value, ',')) {
    if (!trim(item).empty()) {
      items.emplace_back(trim(item));
    }
  }
  return items;
}

std::uint64_t preview_size_in(std::string_view value) {
  const std::uint64_t bytes = parse_size(value).value_or(0);
  if (bytes < (64 << 20) || bytes > INT64_MAX) {
    throw Error(Code::kInvalid,
                quote(value) + " is not a whole size of at least 64M, such as 1500M or 2G");
  }
  return bytes;
}

bool apply_to_previews(PreviewSettings& previews, const std::string& key, std::string_view value) {
  if (key == "cache") {
    previews.cache_bytes = preview_size_in(value);
  } else if (key == "memory") {
    previews.memory_bytes = preview_size_in(value);
  } else if (key == "time") {
    const std::uint64_t seconds = parse_duration(ascii_lower(value)).value_or(0);
    if (seconds == 0 || seconds > 120) {
      throw Error(Code::kInvalid, quote(value) + " is not a length of time from 1s to 2m");
    }
    previews.time = std::chrono::seconds(seconds);
  } else if (key == "folders") {
    for (const std::string& folder : comma_separated(value)) {
      if (!folder.starts_with('/') || !std::filesystem::is_directory(folder)) {
        throw Error(Code::kInvalid, quote(folder) + " is not the full path of a folder");
      }
      if (previews.folders.emplace_back(std::filesystem::canonical(folder)) == "/") {
        throw Error(Code::kInvalid, "converters may not read the whole system; name their folders");
      }
    }
  } else {
    return false;
  }
  return true;
}

bool apply_to_converter(ConverterSettings& converter, const std::string& key,
                        std::string_view value) {
  if (key == "files") {
    converter.patterns = comma_separated(value);
    for (const std::string& pattern : converter.patterns) {
      if (pattern.starts_with('.') || pattern.find_first_of(";\\") != std::string::npos ||
          pattern.find(" *") != std::string::npos) {
        throw Error(Code::kInvalid,
                    quote(pattern) + " is not a list of patterns such as *.brd, art/*.raw");
      }
    }
  } else if (key == "command") {
    converter.command = value;
  } else if (key == "makes") {
    converter.makes = format_of('.' + std::string(value));
    if (media_of_format(converter.makes).kind == MediaKind::kNone) {
      throw Error(Code::kInvalid,
                  quote(value) + " is not a format that has a viewer, such as svg, png or stl");
    }
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool PreviewSettings::apply(const std::string& section, const std::string& key,
                            std::string_view value) {
  constexpr std::string_view kConverter = "converter ";
  if (section.starts_with("converter") && !section.starts_with(kConverter)) {
    throw Error(Code::kInvalid,
                "a converter needs a section with a name, as in [Converter boards]");
  }
  if (!section.starts_with(kConverter)) {
    return section == "previews" && apply_to_previews(*this, key, value);
  }
  const std::string name(trim(std::string_view(section).substr(kConverter.size())));
  const auto found = std::ranges::find(converters, name, &ConverterSettings::name);
  return apply_to_converter(
      found != converters.end() ? *found : converters.emplace_back(ConverterSettings{{name}}), key,
      value);
}

void PreviewSettings::finish(const std::string& failure) const {
  for (const ConverterSettings& converter : converters) {
    if (converter.patterns.empty() || converter.command.empty() || converter.makes.empty()) {
      throw Error(Code::kInvalid, failure,
                  "the converter " + quote(converter.name) + " needs files, command and makes",
                  "set all three");
    }
  }
}

const ConverterSettings* PreviewSettings::converter_for(std::string_view path) const {
  const auto found = std::ranges::find_if(
      converters, [&](const ConverterSettings& converter) { return converter.takes(path); });
  return found != converters.end() ? &*found : nullptr;
}

}  // namespace flr::server
