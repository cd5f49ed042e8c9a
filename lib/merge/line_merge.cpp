#include "lib/merge/line_merge.h"

#include <algorithm>
#include <utility>

#include "lib/api/lock_calls.h"
#include "lib/base/error.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"

namespace flr {

bool LineMerger::needs_lock(const std::string& path) {
  for (const std::uint64_t revision : std::exchange(revisions_, {})) {
    Attributes& attributes = rules_.emplace_back();
    for (const api::RuleFile& file :
         contents_.session().call(api::RuleFiles{.revision = revision}).files) {
      if (base_name(file.path) == kAttributesFile) {
        attributes.add_file(file.path, file.text);
      }
    }
  }
  return std::ranges::any_of(
      rules_, [&](const Attributes& attributes) { return attributes.has(path, Attribute::kLock); });
}

bool LineMerger::may_merge(const std::string& path, const Merged& file) {
  const auto& [base, mine, theirs] = file.sides;
  const auto fits = [](const Entry& entry) { return entry.size <= kMaxTextBytes; };
  return base != kUnknownBase && (!base || fits(*base)) && fits(*mine) && fits(*theirs) &&
         mine->is_regular() && theirs->is_regular() && !needs_lock(path) &&
         !needs_lock(file.my_path) && !needs_lock(file.their_path);
}

std::optional<std::string> LineMerger::read(const Entry& entry) {
  try {
    return contents_.read(entry);
  } catch (const Error& error) {
    if (error.code() != Code::kPurged && error.code() != Code::kNotFound) {
      throw;
    }
    return std::nullopt;
  }
}

std::optional<MergedText> LineMerger::merge(const Sides& sides, std::string_view my_text,
                                            const std::string& their_label) {
  if (!is_line_text(my_text)) {
    return std::nullopt;
  }
  const std::optional<std::string> their_text = read(*sides.theirs);
  const std::optional<std::string> base_text = sides.base ? read(*sides.base) : "";
  if (!their_text || !base_text || !is_line_text(*their_text) || !is_line_text(*base_text)) {
    return std::nullopt;
  }
  return merge_text(*base_text, my_text, *their_text, "mine", their_label);
}

std::optional<MergedText> LineMerger::merge_committed(const std::string& path, const Merged& file) {
  const std::optional<std::string> my_text =
      may_merge(path, file) ? read(*file.sides.mine) : std::nullopt;
  return my_text ? merge(file.sides, *my_text, "theirs") : std::nullopt;
}

}  // namespace flr
