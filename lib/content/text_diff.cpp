#include "lib/content/text_diff.h"

#include <git2.h>

#include <memory>

#include <dlfcn.h>
#include <algorithm>
#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr {
namespace {

// Loading libgit2 with the many libraries below it, and starting it, takes longer than most
// commands do. So only those that compare text pay.
class Libgit2 {
  void* const library_ = dlopen("libgit2.so." LIBGIT2_SOVERSION, RTLD_LAZY);

  template <typename Function>
  Function* find(const char* name) const {
    if (library_ == nullptr) {
      throw Error(Code::kFailed, "cannot compare text", dlerror(),
                  "install libgit2 " LIBGIT2_SOVERSION);
    }
    return reinterpret_cast<Function*>(dlsym(library_, name));
  }

 public:
  Libgit2() { find<decltype(git_libgit2_init)>("git_libgit2_init")(); }

  decltype(&git_error_last) error_last = find<decltype(git_error_last)>("git_error_last");
  decltype(&git_diff_options_init) diff_options_init =
      find<decltype(git_diff_options_init)>("git_diff_options_init");
  decltype(&git_diff_buffers) diff_buffers = find<decltype(git_diff_buffers)>("git_diff_buffers");
  decltype(&git_merge_file) merge_file = find<decltype(git_merge_file)>("git_merge_file");
  decltype(&git_merge_file_result_free) free_merged =
      find<decltype(git_merge_file_result_free)>("git_merge_file_result_free");
};

const Libgit2& libgit2() {
  static const Libgit2 loaded;
  return loaded;
}

void check_libgit2(int status, const char* failure) {
  if (status < 0) {
    const git_error* error = libgit2().error_last();
    throw Error(Code::kFailed, failure, error != nullptr ? error->message : "");
  }
}

git_merge_file_input merge_input(std::string_view text) {
  return {.version = GIT_MERGE_FILE_INPUT_VERSION,
          .ptr = text.empty() ? "" : text.data(),
          .size = text.size()};
}

}  // namespace

bool is_line_text(std::string_view bytes) {
  return bytes.size() <= kMostTextBytes && bytes.find('\0') == std::string_view::npos &&
         !bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff");
}

std::vector<Hunk> diff_lines(std::string_view before, std::string_view after, unsigned context) {
  git_diff_options options;
  libgit2().diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  options.context_lines = context;

  const auto on_hunk = [](const git_diff_delta*, const git_diff_hunk* hunk, void* hunks) {
    const std::string_view header = trim({hunk->header, hunk->header_len});
    static_cast<std::vector<Hunk>*>(hunks)->push_back({std::string(header)});
    return 0;
  };
  const auto on_line = [](const git_diff_delta*, const git_diff_hunk*, const git_diff_line* line,
                          void* hunks) {
    // The other origins only remark on a missing final line end, which the text itself shows.
    if (line->origin == ' ' || line->origin == '-' || line->origin == '+') {
      static_cast<std::vector<Hunk>*>(hunks)->back().lines.push_back(
          {line->origin, line->old_lineno, line->new_lineno, {line->content, line->content_len}});
    }
    return 0;
  };
  std::vector<Hunk> hunks;
  check_libgit2(
      libgit2().diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(),
                             nullptr, &options, nullptr, nullptr, on_hunk, on_line, &hunks),
      "cannot compare two texts");
  return hunks;
}

std::size_t count_lines(std::string_view text) {
  return std::ranges::count(text, '\n') + (text.empty() || text.ends_with('\n') ? 0 : 1);
}

std::vector<int> line_origins(std::string_view before, std::string_view after) {
  std::vector<bool> removed(count_lines(before) + 1);
  std::vector<int> origins(count_lines(after));
  for (const Hunk& hunk : diff_lines(before, after, 0)) {
    for (const DiffLine& line : hunk.lines) {
      if (line.sign == '-') {
        removed.at(line.old_number - 1) = true;
      } else {
        origins.at(line.new_number - 1) = -1;
      }
    }
  }
  // What is left of the two sides pairs up in order.
  int next = 0;
  for (int& origin : origins) {
    while (removed.at(next)) {
      ++next;
    }
    origin = origin < 0 ? origin : next++;
  }
  return origins;
}

MergedText merge_text(std::string_view base, std::string_view mine, std::string_view theirs,
                      const std::string& my_label, const std::string& their_label) {
  const git_merge_file_input ancestor = merge_input(base);
  const git_merge_file_input ours = merge_input(mine);
  const git_merge_file_input other = merge_input(theirs);
  const git_merge_file_options options{.version = GIT_MERGE_FILE_OPTIONS_VERSION,
                                       .our_label = my_label.c_str(),
                                       .their_label = their_label.c_str()};
  git_merge_file_result result{};
  const std::unique_ptr<git_merge_file_result, decltype(&git_merge_file_result_free)> owner(
      &result, libgit2().free_merged);
  check_libgit2(libgit2().merge_file(&result, &ancestor, &ours, &other, &options),
                "cannot merge text");
  return {std::string(std::string_view(result.ptr, result.len)), result.automergeable == 0};
}

bool has_conflict_markers(std::string_view text) {
  const auto has_line = [text](const std::string& mark) {
    return text.starts_with(mark) || text.find('\n' + mark) != std::string_view::npos;
  };
  return has_line("<<<<<<< ") && has_line(">>>>>>> ");
}

}  // namespace flr
