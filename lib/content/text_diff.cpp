#include "lib/content/text_diff.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <git2.h>

#include <algorithm>
#include <memory>

#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/content/shared_ends.h"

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

constexpr std::size_t kContextLines = 3;

// What libgit2 need not see. Returns nullopt if the rest is still too long for it.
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

// Where a change could lie in several places, the choice depends on how often each line occurs.
// Git's blame does not look at the whole KiB with which both texts end, so we choose as it does
// only if we leave those out too.
std::size_t tail_that_git_skips(std::string_view before, std::string_view after) {
  constexpr std::size_t kBlockBytes = 1024;
  const auto difference =
      std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend());
  const std::size_t shared = difference.first - before.rbegin();
  std::string_view tail = before.substr(before.size() - shared / kBlockBytes * kBlockBytes);
  take_line(tail);
  return tail.size();
}

void compare_texts(std::string_view before, std::string_view after, std::size_t context,
                   git_diff_hunk_cb on_hunk, git_diff_line_cb on_line, void* result) {
  git_diff_options options;
  libgit2().diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
  options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
  options.context_lines = context;
  check_libgit2(
      libgit2().diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(),
                             nullptr, &options, nullptr, nullptr, on_hunk, on_line, result),
      "cannot compare two texts");
}

// A change among equal lines may land at the very end of what libgit2 saw. Without context after
// it, `patch` would look for it at the end of the file.
void complete_context(Hunk& hunk, std::string_view tail, int old_lines, int new_lines) {
  const auto is_change = [](const DiffLine& line) { return line.sign != ' '; };
  const auto last_change = std::find_if(hunk.lines.rbegin(), hunk.lines.rend(), is_change);
  for (std::size_t context = last_change - hunk.lines.rbegin();
       context < kContextLines && !tail.empty(); ++context) {
    hunk.lines.push_back({' ', ++old_lines, ++new_lines, std::string(take_line(tail))});
  }
}

// Gives a hunk of the texts' middles the line numbers of the whole texts.
void renumber(Hunk& hunk, int skipped_lines) {
  const auto shift = [&](int DiffLine::*number) {
    int first = 0;
    int count = 0;
    for (DiffLine& line : hunk.lines) {
      if (line.*number > 0) {
        line.*number += skipped_lines;
        first = count++ == 0 ? line.*number : first;
      }
    }
    return fmt::format("{},{}", first, count);
  };
  const std::string function = hunk.header.substr(hunk.header.find("@@", 2) + 2);
  hunk.header = fmt::format("@@ -{} +{} @@{}", shift(&DiffLine::old_number),
                            shift(&DiffLine::new_number), function);
}

}  // namespace

bool is_line_text(std::string_view bytes) {
  return bytes.size() <= kMaxTextBytes && bytes.find('\0') == std::string_view::npos &&
         !bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff");
}

std::size_t count_lines(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); take_line(text)) {
    ++count;
  }
  return count;
}

std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  const std::string_view line = end == std::string_view::npos ? text : text.substr(0, end + 1);
  text.remove_prefix(line.size());
  return line;
}

std::string_view without_line_end(std::string_view line) {
  line.remove_suffix(line.ends_with('\n') ? 1 : 0);
  line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  return line;
}

std::optional<std::vector<Hunk>> diff_lines(std::string_view before, std::string_view after) {
  const std::optional<SharedEnds> ends = ends_to_skip({before, after});
  if (!ends) {
    return std::nullopt;
  }
  before = ends->middle_of(before);
  after = ends->middle_of(after);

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
  compare_texts(before, after, kContextLines, on_hunk, on_line, &hunks);

  if (!hunks.empty() && !(ends->head.empty() && ends->tail.empty())) {
    complete_context(hunks.back(), ends->tail, static_cast<int>(count_lines(before)),
                     static_cast<int>(count_lines(after)));
    const auto skipped_lines = static_cast<int>(count_lines(ends->head));
    for (Hunk& hunk : hunks) {
      renumber(hunk, skipped_lines);
    }
  }
  return hunks;
}

LineEdits line_edits(std::string_view before, std::string_view after) {
  const std::size_t unseen = tail_that_git_skips(before, after);
  before.remove_suffix(unseen);
  after.remove_suffix(unseen);
  const std::optional<SharedEnds> ends = ends_to_skip({before, after});
  if (!ends) {
    const SharedEnds all = shared_ends({before, after}, 0);
    const std::size_t first = count_lines(all.head);
    const LineEdit edit{first, count_lines(all.middle_of(before)), first,
                        count_lines(all.middle_of(after))};
    return {{edit}, edit.old_count == 0 || edit.new_count == 0};
  }

  const auto on_hunk = [](const git_diff_delta*, const git_diff_hunk* hunk, void* edits) {
    // A side without lines names the line before the change.
    const auto first = [](int start, int count) -> std::size_t {
      return count == 0 ? start : start - 1;
    };
    static_cast<LineEdits*>(edits)->list.push_back(
        {first(hunk->old_start, hunk->old_lines), static_cast<std::size_t>(hunk->old_lines),
         first(hunk->new_start, hunk->new_lines), static_cast<std::size_t>(hunk->new_lines)});
    return 0;
  };
  LineEdits edits;
  compare_texts(ends->middle_of(before), ends->middle_of(after), 0, on_hunk, nullptr, &edits);
  const std::size_t skipped_lines = count_lines(ends->head);
  for (LineEdit& edit : edits.list) {
    edit.old_first += skipped_lines;
    edit.new_first += skipped_lines;
  }
  return edits;
}

std::optional<MergedText> merge_text(std::string_view base, std::string_view mine,
                                     std::string_view theirs, const std::string& my_label,
                                     const std::string& their_label) {
  const std::optional<SharedEnds> ends = ends_to_skip({base, mine, theirs});
  if (!ends) {
    return std::nullopt;
  }
  const git_merge_file_input ancestor = merge_input(ends->middle_of(base));
  const git_merge_file_input ours = merge_input(ends->middle_of(mine));
  const git_merge_file_input other = merge_input(ends->middle_of(theirs));
  const git_merge_file_options options{.version = GIT_MERGE_FILE_OPTIONS_VERSION,
                                       .our_label = my_label.c_str(),
                                       .their_label = their_label.c_str()};
  git_merge_file_result result{};
  const std::unique_ptr<git_merge_file_result, decltype(&git_merge_file_result_free)> owner(
      &result, libgit2().free_merged);
  check_libgit2(libgit2().merge_file(&result, &ancestor, &ours, &other, &options),
                "cannot merge text");
  const std::string_view middle(result.ptr, result.len);
  return MergedText{fmt::format("{}{}{}", ends->head, middle, ends->tail),
                    result.automergeable == 0};
}

bool has_conflict_markers(std::string_view text) {
  const auto has_line = [text](const std::string& mark) {
    return text.starts_with(mark) || text.find('\n' + mark) != std::string_view::npos;
  };
  return has_line("<<<<<<< ") && has_line(">>>>>>> ");
}

}  // namespace flr
