#include "lib/content/libgit2.h"

#include <algorithm>

#include "lib/base/error.h"
#include "lib/content/text_diff.h"
#include "lib/os/shared_library.h"

namespace flr {
namespace {

template <typename Function>
void find_function(const SharedLibrary& library, const char* name, Function*& function) {
  function = reinterpret_cast<Function*>(library.find(name));
}

Libgit2 load_libgit2() {
  const SharedLibrary library("git2", LIBGIT2_SOVERSION);
  if (!library.is_loaded()) {
    throw Error(Code::kFailed, "cannot compare text", library.problem(),
                "install libgit2 " LIBGIT2_SOVERSION);
  }
  Libgit2 functions{};
  find_function(library, "git_error_last", functions.error_last);
  find_function(library, "git_diff_options_init", functions.diff_options_init);
  find_function(library, "git_diff_buffers", functions.diff_buffers);
  find_function(library, "git_merge_file", functions.merge_file);
  find_function(library, "git_merge_file_result_free", functions.merge_file_result_free);

  decltype(&git_libgit2_init) initialize = nullptr;
  find_function(library, "git_libgit2_init", initialize);
  initialize();
  return functions;
}

}  // namespace

const Libgit2& libgit2() {
  static const Libgit2 loaded = load_libgit2();
  return loaded;
}

void check_libgit2(int status, const char* failure) {
  if (status < 0) {
    const git_error* error = libgit2().error_last();
    throw Error(Code::kFailed, failure, error != nullptr ? error->message : "");
  }
}

std::optional<SharedEnds> ends_to_skip(std::initializer_list<std::string_view> texts) {
  // Where libgit2 places a change among equal lines depends on the whole text, so texts of a usual
  // length go to it whole. For the others it gets twice the 100 lines by which it may move one up.
  constexpr std::size_t kMaxWholeLines = 50'000;
  constexpr std::size_t kSpareLines = 200;
  const auto longest = [&](const SharedEnds& ends) {
    std::size_t lines = 0;
    for (const std::string_view text : texts) {
      lines = std::max(lines, count_lines(ends.middle_of(text)));
    }
    return lines;
  };
  if (longest({}) <= kMaxWholeLines) {
    return SharedEnds();
  }
  const SharedEnds ends = shared_ends(texts, kSpareLines);
  return longest(ends) <= kMaxComparedLines + 2 * kSpareLines ? std::optional(ends) : std::nullopt;
}

}  // namespace flr
