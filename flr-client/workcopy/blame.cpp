#include "flr-client/workcopy/blame.h"

#include "flr-client/transfer/download.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"
#include "lib/content/text_diff.h"

namespace flr::client {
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
  explicit Blamer(WorkingCopy& copy) : server_(copy.server()), contents_(copy) {}

  Blame run(std::uint64_t revision, const std::string& path,
            const std::optional<std::string>& edited) {
    const api::Version newest = fetch_page(revision, path);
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
      auto next = suspects_.extract(suspects_.begin());
      const api::VersionInfo info = info_of(next.key());
      for (const api::Version& previous : info.previous) {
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

  api::Version fetch_page(std::uint64_t revision, const std::string& path) {
    const auto page = server_.call(api::FileVersions{revision, path}).versions;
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
    return entry.size <= kMostTextBytes ? decode_text(contents_.read(entry)) : std::nullopt;
  }

  void pass_to(Suspect& newer, const api::Version& version) {
    if (newer.lines.empty()) {
      return;
    }
    const auto [older, is_new] = suspects_.try_emplace({version.revision, version.path});
    if (is_new) {
      older->second.text = text_of(version.entry).value_or("");
    }
    pass_back(newer, older->second);
    if (older->second.lines.empty()) {
      suspects_.erase(older);
    }
  }

  const Server& server_;
  Contents contents_;
  std::map<Key, api::VersionInfo> versions_;
  std::map<Key, Suspect, std::greater<>> suspects_;
};

}  // namespace

Blame blame_file(WorkingCopy& copy, std::uint64_t revision, const std::string& path,
                 const std::optional<std::string>& edited) {
  return Blamer(copy).run(revision, path, edited);
}

}  // namespace flr::client
