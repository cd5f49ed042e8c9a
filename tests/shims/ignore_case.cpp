// Makes the calls that a working copy uses behave as on a disk that ignores letter case.
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <strings.h>
#include <sys/stat.h>

#include <cstdarg>
#include <string>

namespace {

template <typename Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

using OpenAt = int(int, const char*, int, ...);

// The spelling under which the folder already has this name, or else the name itself.
std::string existing(int folder, const char* name) {
  std::string found = name;
  if (DIR* stream = fdopendir(real<OpenAt>("openat")(folder, ".", O_RDONLY | O_DIRECTORY))) {
    while (const dirent* item = readdir(stream)) {
      if (strcasecmp(item->d_name, name) == 0) {
        found = item->d_name;
      }
    }
    closedir(stream);
  }
  return found;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved.
extern "C" {

int openat(int folder, const char* name, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  return real<OpenAt>("openat")(folder, existing(folder, name).c_str(), flags, mode);
}

int fstatat(int folder, const char* name, struct stat* status, int flags) {
  return real<decltype(fstatat)>("fstatat")(folder, existing(folder, name).c_str(), status, flags);
}

int mkdirat(int folder, const char* name, mode_t mode) {
  return real<decltype(mkdirat)>("mkdirat")(folder, existing(folder, name).c_str(), mode);
}

int unlinkat(int folder, const char* name, int flags) {
  return real<decltype(unlinkat)>("unlinkat")(folder, existing(folder, name).c_str(), flags);
}

// Renaming onto another file keeps that file's spelling. Renaming onto itself respells it.
int renameat(int from_folder, const char* from, int to_folder, const char* to) {
  const std::string source = existing(from_folder, from);
  const std::string target = existing(to_folder, to);
  return real<decltype(renameat)>("renameat")(from_folder, source.c_str(), to_folder,
                                              target == source ? to : target.c_str());
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
