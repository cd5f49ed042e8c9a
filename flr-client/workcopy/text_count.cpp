#include "flr-client/workcopy/text_count.h"

#include "lib/base/text.h"
#include "lib/content/chunker.h"
#include "lib/content/line_pattern.h"
#include "lib/content/text_diff.h"
#include "lib/remote/fetching.h"

namespace flr::client {

TextCount::TextCount(WorkingCopy& copy, std::string text) : copy_(copy), text_(std::move(text)) {
  if (text_.empty()) {
    throw Error(Code::kUsage, "the text to search for is empty");
  }
}

std::optional<std::size_t> TextCount::count_in(const std::optional<Entry>& file) {
  if (!file) {
    return 0;
  }
  if (const auto known = known_.find(file->id); known != known_.end()) {
    return known->second;
  }
  if (file->size > kSmallFileBytes) {
    std::string start;
    remote::stream_file(
        contents_.session(), *file, [&](std::string_view bytes) { start += bytes; }, 0,
        kTextTestBytes);
    if (!starts_like_text(start)) {
      return known_[file->id] = std::nullopt;
    }
    if (file->size > kMaxTextBytes) {
      throw Error(Code::kTooLarge, "it is larger than " + human_bytes(kMaxTextBytes));
    }
  }
  const std::optional<std::string> content = searchable_text(contents_.read(*file));
  if (!content) {
    return known_[file->id] = std::nullopt;
  }
  std::size_t count = 0;
  for (auto at = content->find(text_); at != std::string::npos;
       at = content->find(text_, at + text_.size())) {
    ++count;
  }
  return known_[file->id] = count;
}

void TextCount::keep_changed(Changes& changes, std::uint64_t revision) {
  constexpr std::size_t kMaxKnown = 500'000;
  if (known_.size() > kMaxKnown) {
    known_.clear();
  }
  for (const Change& change : changes.list) {
    for (const std::optional<Entry>& file : {change.after, change.before}) {
      if (file && !known_.contains(file->id)) {
        contents_.expect(*file);
      }
    }
  }
  std::erase_if(changes.list, [&](const Change& change) {
    try {
      const std::size_t after = count_in(change.after).value_or(0);
      return count_in(change.before).value_or(0) == after;
    } catch (const Error& error) {
      if (error.code() != Code::kPurged && error.code() != Code::kTooLarge) {
        throw;
      }
      copy_.warn(fmt::format("{} was not searched in revision {}: {}", copy_.quoted(change.path),
                             revision, error.what()));
      return true;
    }
  });
}

}  // namespace flr::client
