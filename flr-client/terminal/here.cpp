#include "flr-client/terminal/here.h"

#include "flr-client/operations/calls.h"
#include "flr-client/terminal/output.h"
#include "lib/base/reason.h"
#include "lib/base/text.h"
#include "lib/cli/hints.h"
#include "lib/cli/terminal_observer.h"
#include "lib/content/path.h"

namespace flr::client {
namespace {

namespace fs = std::filesystem;

struct Folders {
  fs::path root;
  fs::path current;
};

// Set once, before any operation starts threads.
std::optional<Folders> folders;

std::string from_here(std::string_view path) {
  if (!folders || folders->current == folders->root) {
    return path.empty() ? "." : std::string(path);
  }
  return (folders->root / path).lexically_relative(folders->current).string();
}

Details details_from_here(Details details) {
  for (std::string& path : details.paths) {
    path = from_here(path);
  }
  return details;
}

class ObserverHere : public cli::TerminalObserver {
 public:
  void notice(const Notice& notice) override {
    TerminalObserver::notice({notice.text, details_from_here(notice.details)});
  }
  // A line of progress would be drawn over the pager.
  void progress(const ProgressReport& report) override {
    if (!is_paging()) {
      TerminalObserver::progress(report);
    }
  }
  std::string path_for_user(std::string_view path) override { return from_here(path); }
};

fs::path find_root() {
  std::error_code failure;
  const fs::path here = fs::current_path(failure);
  if (failure == std::errc::no_such_file_or_directory) {
    throw Error(Code::kNotFound, "the current folder no longer exists",
                "a folder goes when its last tracked file does", "change to one that is there");
  }
  for (fs::path folder = here;; folder = folder.parent_path()) {
    if (operations::is_working_copy(folder)) {
      return folder;
    }
    if (!folder.has_relative_path()) {
      throw Error(Code::kNotFound, quote(here.string()) + " is not in a working copy",
                  "neither it nor a folder above it holds .flr/index.db",
                  "change to a working copy, or make one with 'flr checkout URL'");
    }
  }
}

}  // namespace

std::optional<std::string> relative_to(const fs::path& path, const fs::path& root) {
  std::string relative = path.lexically_relative(root).string();
  while (relative.ends_with('/')) {
    relative.pop_back();
  }
  if (is_within(relative, "..")) {
    return std::nullopt;
  }
  return relative == "." ? "" : relative;
}

Observer& terminal() {
  static ObserverHere observer;
  return observer;
}

Context here() {
  return folders ? Context{folders->root, terminal()} : working_copy_at(find_root());
}

Context working_copy_at(const fs::path& root) {
  const fs::path current = fs::current_path();
  folders = {fs::weakly_canonical(current / root), current};
  return {root, terminal()};
}

std::string path_of(const std::string& typed) {
  const fs::path root = here().root;
  if (typed.empty()) {
    throw Error(Code::kUsage, "a path is empty", "", "write . for the current folder");
  }
  // The working copy may be reached through a symlink, but none inside it is followed.
  const fs::path absolute = (folders->current / typed).lexically_normal();
  std::optional<std::string> path = relative_to(absolute, root);
  fs::path lead;
  for (auto part = absolute.begin(); !path && part != absolute.end(); ++part) {
    lead /= *part;
    std::error_code absent;
    if (const fs::path real = fs::canonical(lead, absent); !absent && relative_to(real, root)) {
      path = relative_to((real / absolute.lexically_relative(lead)).lexically_normal(), root);
    }
  }
  if (!path) {
    throw Error(Code::kInvalid, quote(typed) + " is outside the working copy",
                "its root is " + quote(root.string()), "name a path below that");
  }
  return *path;
}

std::vector<std::string> paths_of(const std::vector<std::string>& typed) {
  std::vector<std::string> paths;
  paths.reserve(typed.size());
  for (const std::string& name : typed) {
    paths.push_back(path_of(name));
  }
  return paths;
}

std::string shown(std::string_view path) {
  return printable(from_here(path));
}

std::string pasteable(std::string_view path) {
  return cli::path_argument(from_here(path));
}

Error seen_from_here(const Error& error) {
  return Error(error.code(), error.what(), error.cause(), details_from_here(error.details()))
      .with_hint(error.hint());
}

}  // namespace flr::client
