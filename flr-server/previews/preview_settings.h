// The sections [Previews] and [Converter NAME] of config.ini. docs/viewers.md explains each key.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "lib/api/preview_calls.h"

namespace flr::server {

struct ConverterSettings : api::Converter {
  std::string command;  // For the shell. It reads the file $1, and writes the file $2.
};

struct PreviewSettings {
  std::uint64_t cache_bytes = 1 << 30;
  // These two limit each run of a decoder or a converter.
  std::chrono::seconds time{30};
  std::uint64_t memory_bytes = 1 << 30;
  std::vector<std::filesystem::path> folders;  // What converters may read, beside /usr.
  std::vector<ConverterSettings> converters;

  // `section` is in lower case. Returns false for another section or an unknown key, and throws
  // kInvalid for a wrong value.
  bool apply(const std::string& section, const std::string& key, std::string_view value);
  // Throws kInvalid, with the message `failure`, if a converter lacks a setting.
  void finish(const std::string& failure) const;

  // Null if no converter takes the file.
  [[nodiscard]] const ConverterSettings* converter_for(std::string_view path) const;
};

}  // namespace flr::server
