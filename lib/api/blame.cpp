#include "lib/api/blame.h"

#include <fmt/core.h>

#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/content/text_diff.h"

namespace flr::api {
namespace {

// Lines still to be explained: their numbers in the final text, by those in some version. From 0.
using OpenLines = std::multimap<std::size_t, std::size_t>;

struct Suspect {
  std::string text;
  OpenLines lines;
};

// Moves the lines that `newer` took unchanged from `older` over to that.
void pass_back(Suspect& newer, Suspect& older) {
  const std::vector<int> origins = line_origins(older.text, newer.text);
  std::erase_if(newer.lines, [&](const auto& line) {
    const int origin = origins.at(line.first);
    if (origin >= 0) {
      older.lines.emplace(origin, line.second);
    }
    return origin >= 0;
  });
}

class Blamer {
 public:
  Blamer(const Session& session, Contents& contents, BlameMemory* memory)
      : session_(session), contents_(contents), memory_(memory) {}

  Blame run(const BlameRequest& request) {
    const std::string& path = request.path;
    const auto& edited = request.edited;
    const auto deadline = std::chrono::steady_clock::now() + request.patience;
    const Version newest = fetch_page(request.revision, path);
    const auto text = edited ? decode_text(*edited) : text_of(newest.entry);
    if (!text) {
      throw Error(Code::kInvalid, "cannot blame " + quote(path),
                  "it is not a text file of at most " + human_bytes(kMostTextBytes),
                  "'flr log PATH' shows who changed it");
    }
    Blame blame{*text, std::vector<std::uint64_t>(count_lines(*text))};
    Suspect shown{*text};
    for (std::size_t line = 0; line < blame.revisions.size(); ++line) {
      shown.lines.emplace(line, line);
    }
    pass_to(shown, newest);

    // Newest first, so that each version has all of its lines before it passes any on.
    while (!suspects_.empty()) {
      if (std::chrono::steady_clock::now() > deadline) {
        throw Error(Code::kTooLarge, "that file's history is too long to blame here", "",
                    "use 'flr blame'");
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
  void explain(Suspect& suspect, const VersionInfo& info, Blame& blame) {
    const auto settle = [&](std::size_t line, const Revision& revision) {
      blame.revisions[line] = revision.number;
      blame.details.try_emplace(revision.number, revision);
    };
    if (const auto known = memory_ != nullptr ? memory_->find(memory_key(info)) : nullptr) {
      for (const auto& [own, final] : suspect.lines) {
        settle(final, known->details.at(known->revisions.at(own)));
      }
      return;
    }
    for (const Version& previous : info.previous) {
      if (previous.revision < info.version.revision) {
        pass_to(suspect, previous);
      }
    }
    for (const auto& [own, final] : suspect.lines) {
      settle(final, info.revision);
    }
  }

  // A revision's id covers all of its history.
  [[nodiscard]] std::string memory_key(const VersionInfo& info) const {
    return fmt::format("{} {} {} {}", session_.collection(), info.revision.number,
                       info.revision.id.hex(), info.version.path);
  }

  void remember(const VersionInfo& info, const Blame& blame) {
    constexpr std::size_t kBytesARevision = 1024;
    const std::size_t cost =
        std::span(blame.revisions).size_bytes() + (blame.details.size() + 1) * kBytesARevision;
    memory_->insert(memory_key(info),
                    std::make_shared<const Blame>(Blame{"", blame.revisions, blame.details}), cost);
  }

  Version fetch_page(std::uint64_t revision, const std::string& path) {
    // Where the search may end early, pages start small.
    const std::uint64_t limit = memory_ != nullptr ? 4 * versions_.size() + 2 : 0;
    const auto page = session_.call(FileVersions{revision, path, limit}).versions;
    for (const VersionInfo& info : page) {
      if (versions_.try_emplace({info.version.revision, info.version.path}, info).second) {
        contents_.expect(info.version.entry);
      }
    }
    return page.at(0).version;
  }

  const VersionInfo& info_of(const Key& key) {
    if (!versions_.contains(key)) {
      fetch_page(key.first, key.second);
    }
    return versions_.at(key);
  }

  std::optional<std::string> text_of(const Entry& entry) {
    return entry.size <= kMostTextBytes ? decode_text(contents_.read(entry)) : std::nullopt;
  }

  // The search ends at a purged version, so its lines count for the one after it.
  std::string older_text_of(const Entry& entry) {
    try {
      return text_of(entry).value_or("");
    } catch (const Error& error) {
      if (error.code() != Code::kPurged) {
        throw;
      }
      return "";
    }
  }

  void pass_to(Suspect& newer, const Version& version) {
    if (newer.lines.empty()) {
      return;
    }
    const auto [older, is_new] = suspects_.try_emplace({version.revision, version.path});
    if (is_new) {
      older->second.text = older_text_of(version.entry);
    }
    pass_back(newer, older->second);
    if (older->second.lines.empty()) {
      suspects_.erase(older);
    }
  }

  const Session& session_;
  Contents& contents_;
  BlameMemory* const memory_;
  std::map<Key, VersionInfo> versions_;
  std::map<Key, Suspect, std::greater<>> suspects_;
};

}  // namespace

std::vector<std::string_view> Blame::lines() const {
  std::vector<std::string_view> lines = typed_lines(text);
  lines.resize(revisions.size());
  return lines;
}

Blame blame_file(const Session& session, Contents& contents, const BlameRequest& request) {
  return Blamer(session, contents, request.memory).run(request);
}

}  // namespace flr::api
