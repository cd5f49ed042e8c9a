// The functions of libgit2 that FLR uses. Only text_diff.cpp and lib/merge/text_merge.cpp need
// this.
//
// Loading libgit2 and the many libraries below it takes longer than most commands do. So it is
// loaded on first use, and only the commands that compare text pay for it.
#pragma once

#include <git2.h>

#include <initializer_list>
#include <optional>
#include <string_view>

#include "lib/content/shared_ends.h"

namespace flr {

struct Libgit2 {
  decltype(&git_error_last) error_last;
  decltype(&git_diff_options_init) diff_options_init;
  decltype(&git_diff_buffers) diff_buffers;
  decltype(&git_merge_file) merge_file;
  decltype(&git_merge_file_result_free) merge_file_result_free;
};

// Throws kFailed if the library is not installed. Threads: any.
const Libgit2& libgit2();

// If `status` is negative, throws kFailed with the message `failure` and libgit2's reason.
void check_libgit2(int status, const char* failure);

// Returns the lines at the start and end of long texts that libgit2 need not be given. Returns
// nullopt if what lies between them is still longer than kMaxComparedLines.
std::optional<SharedEnds> ends_to_skip(std::initializer_list<std::string_view> texts);

}  // namespace flr
