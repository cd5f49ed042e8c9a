// Turns the words that a user typed into addresses, revisions and paths.
#pragma once

#include "flr-client/workcopy/working_copy.h"

namespace flr::client {

// The URL that the user typed or, if that is empty, the current working copy's.
remote::Url named_or_own_url(const std::string& typed);

// The revision that the user named or else the working copy's.
std::uint64_t named_or_own_revision(WorkingCopy& copy, const std::optional<std::string>& rev);

// A path that the user typed from the collection's root, such as "./boards/". Throws kInvalid.
std::string path_from_root(const std::string& typed);

// "PATH:LINE", as listings show it. Throws kUsage.
std::pair<std::string, std::uint64_t> place_of(const WorkingCopy& copy, std::string_view typed);

}  // namespace flr::client
