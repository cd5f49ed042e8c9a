// Searches for words in comments, and for names in code.

#include <fmt/format.h>

#include "flr-server/comments/revision_files.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "lib/api/comment_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

using namespace comments;

// Short, because the call may already have waited 2 seconds for the index.
constexpr std::chrono::milliseconds kMaxReadingTime{700};

// If the comment has all of the terms, returns its first line that has the first term.
std::optional<CommentLine> matching_line(const Source& source, const Comment& comment,
                                         const std::vector<std::string>& terms) {
  const auto has = [](std::string_view text, const std::string& term) {
    return (' ' + search_words(text)).find(' ' + term) != std::string::npos;
  };
  if (!std::ranges::all_of(
          terms, [&](const std::string& term) { return has(source.text_of(comment), term); })) {
    return std::nullopt;
  }
  const auto line = std::ranges::find_if(
      comment.lines, [&](const CommentLine& each) { return has(each.text, terms[0]); });
  return line == comment.lines.end() ? std::nullopt : std::optional(*line);
}

std::vector<std::string> terms_of(const std::string& text) {
  constexpr std::size_t kMaxTerms = 20;
  constexpr std::size_t kMaxBytes = 500;
  std::vector<std::string> terms;
  for_each_word(text.size() <= kMaxBytes ? search_words(text) : "",
                [&](std::string_view word) { terms.emplace_back(word); });
  if (terms.empty() || terms.size() > kMaxTerms) {
    throw Error(Code::kInvalid, "cannot search for that",
                "a search has 1 to 20 words, in at most 500 bytes", "give a few words");
  }
  return terms;
}

api::SearchComments::Reply search_comments(const Caller& caller, api::SearchComments& call) {
  constexpr std::size_t kMaxMatchesPerPage = 100;
  constexpr std::size_t kMaxLineBytes = 300;
  const std::vector<std::string> terms = terms_of(call.text);
  const PathSet wanted(call.paths);
  api::SearchComments::Reply reply;
  caller.comments().read(call.revision, [&](IndexFile& index) {
    // The index tells which files ever had the words. Only a scan tells whether they still do.
    std::set<std::string> paths;
    index.search(IndexFile::Words::kComments, fmt::format("\"{}\"*", fmt::join(terms, "\"* \"")),
                 [&](std::string path) {
                   if (path > call.after && wanted.contains(path)) {
                     paths.insert(std::move(path));
                   }
                   return true;
                 });
    SourceCache cache(0);
    RevisionFiles files(caller.collection(), index, cache, call.revision);
    const auto deadline = std::chrono::steady_clock::now() + kMaxReadingTime;
    for (auto path = paths.begin(); path != paths.end() && reply.next.empty(); ++path) {
      const auto source = files.source(*path);
      for (const Comment& comment :
           source ? std::span(source->comments) : std::span<const Comment>()) {
        if (const auto line = matching_line(*source, comment, terms);
            line && reply.matches.size() < api::kPageItems) {
          reply.matches.push_back(
              {*path, line->number, std::string(undecorated(line->text).substr(0, kMaxLineBytes))});
        }
      }
      const bool is_full =
          reply.matches.size() >= kMaxMatchesPerPage || std::chrono::steady_clock::now() > deadline;
      reply.next = is_full && std::next(path) != paths.end() ? *path : "";
    }
  });
  return reply;
}

api::LookUpNames::Reply look_up_names(const Caller& caller, api::LookUpNames& call) {
  check_page_size(call.names.size(), "names");
  std::vector<Surroundings::Name> names;
  names.reserve(call.names.size());
  for (const api::NameInfo& name : call.names) {
    names.push_back({name.name, name.was_defined, name.is_mentioned});
  }
  caller.comments().read(call.revision, [&](IndexFile& index) {
    SourceCache cache(4 << 20);
    RevisionFiles files(caller.collection(), index, cache, call.revision);
    files.changed.insert(call.changed.begin(), call.changed.end());
    files.deadline = std::chrono::steady_clock::now() + kMaxReadingTime;
    files.look_up(names);
  });
  for (std::size_t i = 0; i < names.size(); ++i) {
    call.names[i].is_used = names[i].is_used;
    call.names[i].mentioned_in = std::move(names[i].mentioned_in);
  }
  return {std::move(call.names)};
}

}  // namespace

void add_search_methods(Service& service) {
  service.add(search_comments);
  service.add(look_up_names);
}

}  // namespace flr::server
