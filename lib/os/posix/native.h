// Descriptors and errno. Only for this folder, and for the two programs that run on Linux alone.
#pragma once

#include <sys/stat.h>

#include <string>
#include <string_view>

#include "lib/base/error.h"
#include "lib/os/file.h"

namespace flr {

struct NativeFile {
  // The File closes `descriptor`. `name` is for messages.
  static File adopt(int descriptor, std::string name);
  static int descriptor(const File& file) { return static_cast<int>(file.handle_); }
  static struct stat status(const File& file);
};

inline int descriptor_of(const File& file) {
  return NativeFile::descriptor(file);
}

DiskFile describe(const struct stat& status);

// The failure that errno describes, as "cannot ACTION 'PATH'".
Error os_error(std::string_view action, std::string_view path);

}  // namespace flr
