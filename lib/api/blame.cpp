#include "lib/api/blame.h"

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
  Blamer(const Session& session, Contents& contents) : session_(session), contents_(contents) {}

  Blame run(const BlameRequest& request) {
    const auto& [revision, path, edited, patience] = request;
    const auto deadline = std::chrono::steady_clock::now() + patience;
    const Version newest = fetch_page(revision, path);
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
      const VersionInfo info = info_of(next.key());
      for (const Version& previous : info.previous) {
        if (previous.revision < next.key().first) {
          pass_to(next.mapped(), previous);
        }
      }
      for (const auto& [own, final] : next.mapped().lines) {
        blame.revisions[final] = info.revision.number;
        blame.details.try_emplace(info.revision.number, info.revision);
      }
    }
    return blame;
  }

 private:
  using Key = std::pair<std::uint64_t, std::string>;  // Revision and path.

  Version fetch_page(std::uint64_t revision, const std::string& path) {
    const auto page = session_.call(FileVersions{revision, path}).versions;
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
  return Blamer(session, contents).run(request);
}

}  // namespace flr::api
