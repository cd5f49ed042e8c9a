#include "lib/remote/blame.h"

#include <fmt/core.h>

#include <algorithm>

#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/content/line_endings.h"
#include "lib/content/text_diff.h"

namespace flr::remote {
namespace {

// Neighbouring lines that are still to be explained. They count from 0.
struct OpenRun {
  std::size_t own;    // The first, in some version.
  std::size_t final;  // The same line in the text that is being blamed.
  std::size_t count;

  // Splits off the lines before `end` of that version.
  OpenRun take_before(std::size_t end) {
    const OpenRun front{own, final, std::min(count, end - std::min(end, own))};
    own += front.count;
    final += front.count;
    count -= front.count;
    return front;
  }
};

struct Suspect {
  std::string text;
  std::vector<OpenRun> runs;
  bool is_missing = false;  // The version was purged, or is too large to read.
  bool is_doubtful = false;
};

// A version in no known encoding still has lines. Without them, the next would be credited with
// all.
std::optional<std::string> text_to_compare(std::string_view bytes) {
  std::optional<std::string> text = decode_text(bytes);
  text = !text && is_line_text(bytes) ? escape_invalid(bytes) : std::move(text);
  // Whoever only changed a line's ending did not write the line.
  return text && text->find('\r') != std::string::npos ? with_ending(*text, Ending::kLf) : text;
}

// Moves the lines that `newer` took unchanged from `older` over to that.
void pass_back(Suspect& newer, Suspect& older) {
  const LineEdits edits =
      newer.text == older.text ? LineEdits() : line_edits(older.text, newer.text);
  const auto new_end = [](const LineEdit& edit) { return edit.new_first + edit.new_count; };
  std::vector<OpenRun> changed;
  for (OpenRun run : newer.runs) {
    while (run.count > 0) {
      const auto next = std::ranges::upper_bound(edits.list, run.own, {}, new_end);
      if (next != edits.list.end() && next->new_first <= run.own) {
        changed.push_back(run.take_before(new_end(*next)));
        continue;
      }
      OpenRun kept = run.take_before(next == edits.list.end() ? SIZE_MAX : next->new_first);
      if (next != edits.list.begin()) {
        const LineEdit& last = *std::prev(next);
        kept.own = kept.own - new_end(last) + last.old_first + last.old_count;
      }
      older.runs.push_back(kept);
    }
  }
  newer.runs = std::move(changed);
  newer.is_doubtful = newer.is_doubtful || older.is_missing || !edits.is_exact;
}

void settle(const OpenRun& run, const api::Revision& revision, bool is_doubtful, Blame& blame) {
  blame.runs[run.final] = revision.number;
  if (revision.number != 0) {
    blame.details.try_emplace(revision.number, revision);
  }
  if (is_doubtful) {
    blame.doubtful.insert(revision.number);
  }
}

// `known` is the blame of the version that the run's own numbers refer to.
void settle_from(const Blame& known, OpenRun run, Blame& blame) {
  while (run.count > 0) {
    const auto next = known.runs.upper_bound(run.own);
    const std::uint64_t number = std::prev(next)->second;
    settle(run.take_before(next == known.runs.end() ? SIZE_MAX : next->first),
           known.details.at(number), known.doubtful.contains(number), blame);
  }
}

class Blamer {
 public:
  Blamer(const Session& session, Contents& contents, const BlameRequest& request)
      : session_(session), contents_(contents), memory_(request.memory), sight_(request.sight) {}

  Blame run(const BlameRequest& request) {
    const std::string& path = request.path;
    const auto& edited = request.edited;
    const auto deadline = std::chrono::steady_clock::now() + request.patience;
    const api::Version newest = fetch_page(request.revision, path);
    auto text = edited ? text_to_compare(*edited) : text_of(newest.entry);
    if (!text) {
      throw Error(Code::kInvalid, "cannot blame " + quote(path),
                  "it is not a text file of at most " + human_bytes(kMaxTextBytes),
                  {Reason::kBlamingBinary, {path}});
    }
    Blame blame{*text};
    Suspect shown{std::move(*text)};
    if (!shown.text.empty()) {
      shown.runs.push_back({0, 0, count_lines(shown.text)});
    }
    pass_to(shown, newest);
    for (const OpenRun& run : shown.runs) {
      settle(run, api::Revision(), shown.is_doubtful, blame);
    }

    // Newest first, so that each version has all of its lines before it passes any on.
    while (!suspects_.empty()) {
      if (std::chrono::steady_clock::now() > deadline) {
        throw Error(Code::kTooLarge, "that file's history is too long to blame here", "",
                    {Reason::kBlameTooLong});
      }
      auto next = suspects_.extract(suspects_.begin());
      explain(next.mapped(), info_of(next.key()), blame);
    }
    if (memory_ != nullptr && !edited) {
      remember(info_of({newest.revision, newest.path}), blame);
    }
    return blame;
  }

 private:
  using Key = std::pair<std::uint64_t, std::string>;  // Revision and path.

  // Gives each of the suspect's lines to its revision, or passes it on to an earlier version.
  void explain(Suspect& suspect, const api::VersionInfo& info, Blame& blame) {
    if (const auto known = memory_ != nullptr ? memory_->find(memory_key(info)) : nullptr) {
      for (const OpenRun& run : suspect.runs) {
        settle_from(*known, run, blame);
      }
      return;
    }
    // A merge that only renamed a parent's version, or changed its mode, took all lines from that.
    std::vector<api::Version> earlier = info.previous;
    std::ranges::stable_partition(earlier, [&](const api::Version& previous) {
      return previous.entry.id == info.version.entry.id;
    });
    for (const api::Version& previous : earlier) {
      if (previous.revision < info.version.revision) {
        pass_to(suspect, previous);
      }
    }
    for (const OpenRun& run : suspect.runs) {
      settle(run, info.revision, suspect.is_doubtful, blame);
    }
  }

  // A revision's id covers all of its history.
  [[nodiscard]] std::string memory_key(const api::VersionInfo& info) const {
    return fmt::format("{} {} {} {} {}", session_.collection(), sight_, info.revision.number,
                       info.revision.id.hex(), info.version.path);
  }

  void remember(const api::VersionInfo& info, const Blame& blame) {
    constexpr std::size_t kBytesARevision = 1024;
    constexpr std::size_t kBytesARun = 64;
    const std::size_t cost =
        blame.runs.size() * kBytesARun + (blame.details.size() + 1) * kBytesARevision;
    const Blame without_text{"", blame.runs, blame.details, blame.doubtful};
    memory_->insert(memory_key(info), std::make_shared<const Blame>(without_text), cost);
  }

  api::Version fetch_page(std::uint64_t revision, const std::string& path) {
    // Where the search may end early, pages start small.
    const std::uint64_t limit = memory_ != nullptr ? 4 * versions_.size() + 2 : 0;
    const auto page = session_.call(api::FileVersions{revision, path, limit}).versions;
    for (const api::VersionInfo& info : page) {
      if (versions_.try_emplace({info.version.revision, info.version.path}, info).second) {
        contents_.expect(info.version.entry);
      }
    }
    return page.at(0).version;
  }

  const api::VersionInfo& info_of(const Key& key) {
    if (!versions_.contains(key)) {
      fetch_page(key.first, key.second);
    }
    return versions_.at(key);
  }

  std::optional<std::string> text_of(const Entry& entry) {
    return entry.size <= kMaxTextBytes ? text_to_compare(contents_.read(entry)) : std::nullopt;
  }

  // The search ends at a purged version, so its lines count for the one after it.
  Suspect suspect_for(const Entry& entry) {
    try {
      return {.text = text_of(entry).value_or(""), .is_missing = entry.size > kMaxTextBytes};
    } catch (const Error& error) {
      if (error.code() != Code::kPurged) {
        throw;
      }
      return {.is_missing = true};
    }
  }

  void pass_to(Suspect& newer, const api::Version& version) {
    if (newer.runs.empty()) {
      return;
    }
    const auto [older, is_new] = suspects_.try_emplace({version.revision, version.path});
    if (is_new) {
      older->second = suspect_for(version.entry);
    }
    pass_back(newer, older->second);
    if (older->second.runs.empty()) {
      suspects_.erase(older);
    }
  }

  const Session& session_;
  Contents& contents_;
  BlameMemory* const memory_;
  const std::string sight_;
  std::map<Key, api::VersionInfo> versions_;
  std::map<Key, Suspect, std::greater<>> suspects_;
};

}  // namespace

const api::Revision* Blame::revision_of(std::size_t line) const {
  const auto next = runs.upper_bound(line);
  const auto found = next == runs.begin() ? details.end() : details.find(std::prev(next)->second);
  return found == details.end() ? nullptr : &found->second;
}

void Blame::for_each_line(const std::function<void(const BlamedLine&)>& take) const {
  std::string_view rest = without_byte_order_mark(text);
  for (std::size_t line = 0; !rest.empty(); ++line) {
    const api::Revision* revision = revision_of(line);
    take({line + 1, without_line_end(take_line(rest)), revision,
          doubtful.contains(revision != nullptr ? revision->number : 0)});
  }
}

std::vector<std::string> Blame::caveats() const {
  std::vector<std::string> sentences;
  sentences.reserve(doubtful.size());
  for (const std::uint64_t number : doubtful) {
    sentences.push_back(fmt::format(
        "Lines shown {} may be older: the version before was purged, or is too large to compare.",
        number == 0 ? "as not committed" : fmt::format("for revision {}", number)));
  }
  return sentences;
}

Blame blame_file(const Session& session, Contents& contents, const BlameRequest& request) {
  return Blamer(session, contents, request).run(request);
}

}  // namespace flr::remote
