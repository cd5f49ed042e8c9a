#include "flr-client/terminal/typed.h"

#include "flr-client/operations/known_copies.h"
#include "flr-client/terminal/here.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/paths.h"

namespace flr::client {

operations::ServerContext server_named(const std::string& typed) {
  if (typed.empty() && current_folder() && !operations::working_copy_around(".")) {
    throw Error(Code::kNotFound, "this folder is not in a working copy, and no URL is given", "",
                "give one, as in flr://HOST/COLLECTION; the command's --help says whether that "
                "takes --url");
  }
  return {typed.empty() ? operations::url_of(here()) : remote::Url::parse(typed), terminal()};
}

operations::ServerContext collection_named(const std::string& typed) {
  return {collection_url(typed), terminal()};
}

remote::Url collection_url(std::string_view text) {
  remote::Url url = remote::Url::parse(text);
  if (url.collection.empty()) {
    throw Error(Code::kUsage, quote(text) + " names no collection", "",
                "write it as " + url.server() + "/COLLECTION");
  }
  return url;
}

operations::ServerContext collection_of(const cli::Arguments& arguments) {
  const std::string typed = arguments.value("url").value_or("");
  const remote::Url url = server_named(typed).url;
  return collection_named((typed.empty() ? operations::present_url_of(here()) : url).text());
}

std::uint64_t number_of(const cli::Arguments& arguments, std::string_view noun,
                        std::string_view listing) {
  const auto number = parse_number(arguments.word(0));
  if (!number) {
    throw Error(Code::kUsage,
                fmt::format("{} is not a {}'s number", quote(arguments.word(0)), noun), "",
                fmt::format("'{}' lists them", listing));
  }
  return *number;
}

std::string path_from_root(const std::string& typed) {
  const auto path = resolve_dots(with_slashes(typed));
  if (!path || typed.empty()) {
    throw Error(Code::kInvalid, quote(typed) + " is not a path in the collection", "",
                "name it from the collection's root, as in boards/rev-b");
  }
  if (!path->empty()) {
    check_path(*path);
  }
  return *path;
}

std::pair<std::string, std::uint64_t> place_of(std::string_view typed) {
  typed.remove_suffix(typed.ends_with(':') ? 1 : 0);
  const std::size_t colon = typed.rfind(':');
  const auto line =
      colon == std::string_view::npos ? std::nullopt : parse_number(typed.substr(colon + 1));
  if (!line) {
    throw Error(Code::kUsage, quote(typed) + " names no line", "",
                "write PATH:LINE, as in src/motor.c:40");
  }
  return {path_of(std::string(typed.substr(0, colon))), *line};
}

operations::CommentScope comment_scope(const cli::Arguments& arguments, std::size_t first_path) {
  operations::CommentScope scope{arguments.value("revision"), paths_of(arguments.values("path"))};
  for (std::size_t i = first_path; i < arguments.words.size(); ++i) {
    scope.paths.push_back(path_of(arguments.words[i]));
  }
  return scope;
}

}  // namespace flr::client
