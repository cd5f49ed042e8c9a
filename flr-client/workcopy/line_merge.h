// Merges the content of one file that both sides changed.
#pragma once

#include "flr-client/transfer/download.h"
#include "lib/content/text_diff.h"
#include "lib/content/tree_merge.h"

namespace flr::client {

// Whether all versions are small enough to be tried.
bool fits_as_text(const Sides& sides);

// The sides must fit. Nothing if one of them is not lines of text.
std::optional<MergedText> merge_lines(Contents& contents, const Sides& sides,
                                      std::string_view my_text, const std::string& their_label);

// Both of the above, where my version too is one that `contents` has.
std::optional<MergedText> merge_committed_lines(Contents& contents, const Sides& sides);

}  // namespace flr::client
