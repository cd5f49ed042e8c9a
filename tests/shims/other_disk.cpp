// Makes the folder $OTHER_DISK act like another file system: nothing can be renamed across its
// edge, and no range of a file can be copied across it. A real mount would need privileges.
#include <dlfcn.h>
#include <sys/types.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

bool is_on_other_disk(int descriptor) {
  const char* root = std::getenv("OTHER_DISK");
  std::error_code unknown;
  const std::string path =
      std::filesystem::read_symlink("/proc/self/fd/" + std::to_string(descriptor), unknown);
  return root != nullptr && (path + '/').starts_with(std::string(root) + '/');
}

template <typename Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" {

int renameat(int from_folder, const char* from, int to_folder, const char* to) noexcept {
  if (is_on_other_disk(from_folder) != is_on_other_disk(to_folder)) {
    errno = EXDEV;
    return -1;
  }
  return real<decltype(renameat)>("renameat")(from_folder, from, to_folder, to);
}

ssize_t copy_file_range(int from, off64_t* from_offset, int to, off64_t* to_offset, size_t count,
                        unsigned flags) {
  if (is_on_other_disk(from) != is_on_other_disk(to)) {
    errno = EXDEV;
    return -1;
  }
  return real<decltype(copy_file_range)>("copy_file_range")(from, from_offset, to, to_offset, count,
                                                            flags);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
