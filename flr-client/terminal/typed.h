// Turns the words that a user typed into addresses, revisions and paths.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "flr-client/operations/calls.h"
#include "flr-client/operations/comments.h"
#include "lib/cli/command.h"
#include "lib/remote/url.h"

namespace flr::client {

// The server at the URL that the user typed or, if that is empty, the current working copy's.
operations::ServerContext server_named(const std::string& typed);
// The same for the option --url.
inline operations::ServerContext server_of(const cli::Arguments& arguments) {
  return server_named(arguments.value("url").value_or(""));
}
// These two throw kUsage unless the URL names a collection.
operations::ServerContext collection_named(const std::string& typed);
remote::Url collection_url(std::string_view text);

// The collection of --url or, without that, of the current working copy.
operations::ServerContext collection_of(const cli::Arguments& arguments);

// The first word as the number of a `noun`. Throws kUsage, with a hint at the command `listing`.
std::uint64_t number_of(const cli::Arguments& arguments, std::string_view noun,
                        std::string_view listing);

// A path that the user typed from the collection's root, such as "./boards/". Throws kInvalid.
std::string path_from_root(const std::string& typed);

// The revision of -r, the paths of --path, and those among the words from `first_path` on.
operations::CommentScope comment_scope(const cli::Arguments& arguments, std::size_t first_path = 0);

// "PATH:LINE", as listings show it. Throws kUsage.
std::pair<std::string, std::uint64_t> place_of(std::string_view typed);

}  // namespace flr::client
