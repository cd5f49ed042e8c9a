#include "fcgi/api/docs_page.h"

#include <fmt/core.h>

#include <algorithm>

#include "fcgi/views/paging.h"
#include "lib/base/text.h"
#include "lib/comments/comment_text.h"
#include "lib/remote/documentation.h"

namespace flr::web {
namespace {

using comments::DocBlock;
using comments::FileDocs;

constexpr std::size_t kUsualFilesRead = 80;
constexpr std::size_t kMaxFilesRead = 2000;
constexpr std::uint64_t kMaxBytesRead = 16 << 20;
constexpr std::uint64_t kMaxDocumentedFileBytes = 4 << 20;
constexpr std::size_t kMaxFilesShown = 40;
// A heading or a paragraph counts as kMarkupBytes more than its text.
constexpr std::size_t kMaxDocsBytesShown = 256 << 10;
constexpr std::size_t kMaxCommentBytes = 64 << 10;
constexpr std::size_t kMarkupBytes = 60;

// Where a page starts: at a source file, and at one of its sections. Both count from 0.
struct DocsPlace {
  std::uint64_t file = 0;
  std::uint64_t section = 0;
};

// The field "after" is FILE.SECTION. "offset" gives the file alone.
DocsPlace requested_place(const Visit& visit) {
  const std::string after = visit.field("after");
  const std::vector<std::string_view> numbers = split(after, '.');
  if (numbers.size() != 2) {
    return {visit.number("offset")};
  }
  return {parse_number(numbers[0]).value_or(0), parse_number(numbers[1]).value_or(0)};
}

// Cuts a comment that is too long for a page. Returns the size of what is left.
std::size_t fit_comment(std::vector<DocBlock>& blocks) {
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const std::size_t room = kMaxCommentBytes - std::min(bytes, kMaxCommentBytes);
    if (blocks[i].text.size() > room) {
      blocks[i].text = comments::shortened(blocks[i].text, room);
      blocks.resize(i + 1);
      blocks.push_back({DocBlock::Kind::kProse,
                        "[This comment is too long to show. The rest is in the source.]"});
      return kMaxCommentBytes;
    }
    bytes += blocks[i].text.size() + kMarkupBytes;
  }
  return bytes;
}

FileDocs too_large_to_read(const Change& file) {
  const std::string remark = fmt::format("[This file is left out, because it is larger than {}.]",
                                         human_bytes(kMaxDocumentedFileBytes));
  return {file.path, {{DocBlock::Kind::kProse, remark}}};
}

// Takes one file after another, until something does not fit.
class DocsCollector {
 public:
  explicit DocsCollector(DocsPlace start) : place(start) {}

  void add(FileDocs docs) {
    if (is_full) {
      return;
    }
    FileDocs shown{.path = docs.path};
    if (place.section == 0 && !docs.introduction.empty() && take_room(docs.introduction)) {
      shown.introduction = std::move(docs.introduction);
    }
    // Once an introduction is shown, one section is too. Otherwise the next page would repeat it.
    while (!is_full && place.section < docs.sections.size()) {
      comments::DocSection& section = docs.sections[place.section];
      if (take_room(section.blocks, place.section == 0 && !shown.empty())) {
        bytes_ += section.signature.size() + section.full_name.size() + 2 * docs.path.size();
        shown.sections.push_back(std::move(section));
        ++place.section;
      }
    }
    if (!shown.empty()) {
      files.push_back(std::move(shown));
    }
    place = is_full ? place : DocsPlace{place.file + 1};
  }

  [[nodiscard]] bool takes_more() const { return !is_full && bytes_read < kMaxBytesRead; }

  std::uint64_t bytes_read = 0;
  std::vector<FileDocs> files;
  DocsPlace place;  // The first thing that has not been taken.
  bool is_full = false;

 private:
  bool take_room(std::vector<DocBlock>& blocks, bool must_fit = false) {
    is_full = !must_fit && (bytes_ >= kMaxDocsBytesShown || files.size() == kMaxFilesShown);
    bytes_ += fit_comment(blocks) + kMarkupBytes;
    return !is_full;
  }

  std::size_t bytes_ = 0;
};

// Returns the first few files, to be fetched together. Returns none if the first is too large.
std::span<const Change> next_batch(std::span<const Change> files) {
  constexpr std::uint64_t kBatchBytes = 512 << 10;
  std::size_t count = 0;
  for (std::uint64_t bytes = 0;
       count < std::min(files.size(), kMaxFilesShown + 1) && bytes < kBatchBytes &&
       files[count].after->size <= kMaxDocumentedFileBytes;
       ++count) {
    bytes += files[count].after->size;
  }
  return files.first(count);
}

// Reads on from the page's place, until it is full or has reached the file `end`.
void read_up_to(Visit& visit, std::span<const Change> files, std::uint64_t end,
                DocsCollector& page) {
  while (page.takes_more() && page.place.file < std::min<std::uint64_t>(end, files.size())) {
    const std::span<const Change> batch = next_batch(files.subspan(page.place.file));
    if (batch.empty()) {
      page.add(too_large_to_read(files[page.place.file]));
    }
    remote::read_documentation(visit.session(), batch, [&](const Change& file, FileDocs docs) {
      page.bytes_read += file.after->size;
      page.add(std::move(docs));
    });
  }
}

}  // namespace

std::vector<FileDocs> read_docs_page(Visit& visit, const std::vector<std::string>& paths) {
  const DocsPlace start = requested_place(visit);
  DocsCollector page(start);
  std::uint64_t end = 0;
  std::vector<Change> files;
  // A few files mostly fill a page, and listing the most that it may need takes far longer.
  for (const std::size_t count : {kUsualFilesRead, kMaxFilesRead}) {
    end = std::min<std::uint64_t>(start.file, UINT32_MAX) + count;
    files = remote::source_files(visit.session(), visit.revision(), paths, end + 1);
    read_up_to(visit, files, end, page);
    if (!page.takes_more() || files.size() <= end) {
      break;
    }
  }
  // The list of files was cut off if it is longer than `end`.
  if (page.place.file < files.size() || files.size() > end) {
    link_next_page(visit, "after", fmt::format("{}.{}", page.place.file, page.place.section));
  }
  return std::move(page.files);
}

}  // namespace flr::web
