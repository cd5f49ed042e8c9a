#include "flr-client/workcopy/comment_review.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "flr-client/workcopy/tracked.h"
#include "lib/api/comment_calls.h"
#include "lib/api/lock_calls.h"
#include "lib/base/error.h"
#include "lib/base/pages.h"
#include "lib/base/progress.h"
#include "lib/base/text.h"
#include "lib/comments/findings.h"
#include "lib/comments/note_event_kind.h"
#include "lib/comments/notes.h"
#include "lib/comments/plans.h"
#include "lib/comments/review.h"
#include "lib/comments/source.h"
#include "lib/content/attributes.h"
#include "lib/content/entry.h"
#include "lib/content/patch.h"
#include "lib/remote/contents.h"
#include "lib/remote/reading.h"
#include "lib/remote/session.h"
#include "lib/remote/waiting.h"

namespace flr::client {
namespace {

using namespace comments;

bool is_scanned(const Settings& settings, const std::string& path,
                const std::optional<Entry>& entry) {
  return entry && settings.covers(path) && is_worth_scanning(path, *entry);
}

class ServerFiles : public Surroundings {
 public:
  ServerFiles(WorkingCopy& copy, const Changes& changes, bool may_wait)
      : copy_(copy), changes_(changes), may_wait_(may_wait) {}

  void look_up(std::vector<Name>& names) override {
    try {
      ask_server(names);
    } catch (const Error& error) {
      if (may_wait_) {
        copy_.warn("only the changed files were checked: " + error.summary());
      }
      for (Name& name : names) {
        name = {.name = name.name, .is_used = !name.was_defined};
      }
    }
  }

  FileVersion read(const std::string& path) override {
    const auto file = files_.find(path);
    return {path,
            file == files_.end() ? nullptr : Source::scan(path, contents_.read(file->second))};
  }

 private:
  void ask_server(std::vector<Name>& names) {
    // Few enough for a connection that has shown no token. Paths past that only cost flags.
    constexpr std::size_t kMaxAtOnce = 1000;
    api::LookUpNames request{changes_.from};
    for (const Change& change : changes_.list) {
      if (change.before && request.changed.size() < kMaxAtOnce) {
        request.changed.push_back(change.old_path());
      }
    }
    std::vector<std::string> paths;
    for (const auto page : pages_of(names, kMaxAtOnce)) {
      request.names.clear();
      for (const Name& name : page) {
        request.names.push_back({name.name, name.was_defined, name.is_mentioned});
      }
      const remote::Session& session = copy_.server().session();
      const auto answers = (may_wait_ ? remote::when_indexed(session, request, copy_.observer())
                                      : session.call(request))
                               .names;
      for (std::size_t i = 0; i < page.size(); ++i) {
        page[i].is_used = answers.at(i).is_used;
        page[i].mentioned_in = answers[i].mentioned_in;
        paths.insert(paths.end(), page[i].mentioned_in.begin(), page[i].mentioned_in.end());
      }
    }
    files_ = remote::files_at(copy_.server().session(), changes_.from, paths);
    for (const Change& change : changes_.list) {
      files_.erase(change.old_path());
    }
  }

  WorkingCopy& copy_;
  const Changes& changes_;
  const bool may_wait_;
  remote::Contents contents_ = copy_.contents();
  std::map<std::string, Entry> files_;
};

std::uint64_t bytes_to_scan(const Settings& settings, const Change& change) {
  return (is_scanned(settings, change.old_path(), change.before) ? change.before->size : 0) +
         (is_scanned(settings, change.path, change.after) ? change.after->size : 0);
}

// Keeps the changes of source files, and returns the bytes to scan.
std::uint64_t keep_sources(const Settings& settings, Changes& changes) {
  std::uint64_t total = 0;
  std::erase_if(changes.list, [&](const Change& change) {
    const std::uint64_t bytes = bytes_to_scan(settings, change);
    total += bytes;
    return bytes == 0;
  });
  return total;
}

std::vector<Remark> run_review(WorkingCopy& copy, const Settings& settings, const Changes& changes,
                               std::uint64_t bytes, bool may_wait) {
  Progress progress(copy.observer(), "Scanning", bytes);
  ChangeReader reader(copy, changes);
  Review review(kThisChange);
  for (const Change& change : changes.list) {
    const auto version = [&](const std::string& path, const std::optional<Entry>& entry,
                             bool is_after) {
      const bool is_wanted = is_scanned(settings, path, entry);
      return FileVersion::of(
          path, is_wanted ? Source::scan(path, reader.read(change, *entry, is_after)) : nullptr,
          settings.tags);
    };
    const FileVersion after = version(change.path, change.after, true);
    review.add(version(change.old_path(), change.before, false), after);
    progress.advance(bytes_to_scan(settings, change));
  }
  ServerFiles others(copy, changes, may_wait);
  return remarks_of(review.finish(others));
}

}  // namespace

Settings local_settings(WorkingCopy& copy) {
  std::map<std::string, std::string> texts;
  for (api::RuleFile& file : copy.index().last_answers.rule_files()) {
    texts.emplace(std::move(file.path), std::move(file.text));
  }
  texts.try_emplace(std::string(kSettingsFile));
  texts.try_emplace(std::string(kAttributesFile));
  for (const FileState& file : copy.index().marked_rows()) {
    if (!file.row.present) {
      texts.erase(file.path);
    } else if (holds_settings(file.path)) {
      texts.try_emplace(file.path);
    }
  }
  Settings settings;
  for (auto& [path, text] : texts) {
    const auto file = holds_settings(path) ? copy.disk().examine(path) : std::nullopt;
    if (file && file->is_storable() && file->stamp.size <= kMaxSettingsBytes) {
      text = decode_text(copy.disk().read(path, file->mode)).value_or("?");
    }
    if (const auto problem = settings.add_file(path, text)) {
      throw Error(Code::kInvalid, copy.quoted(path) + " cannot be used", *problem,
                  "correct it; the manual describes its lines");
    }
  }
  return settings;
}

std::vector<Remark> review_comments(WorkingCopy& copy, const Settings& settings, Changes changes) {
  const std::uint64_t bytes = keep_sources(settings, changes);
  return run_review(copy, settings, changes, bytes, true);
}

std::optional<std::vector<Remark>> review_if_quick(WorkingCopy& copy, Changes changes) {
  constexpr std::uint64_t kMaxBytes = 8 << 20;
  if (changes.list.empty()) {
    return std::vector<Remark>();
  }
  try {
    const Settings settings = local_settings(copy);
    const std::uint64_t bytes = keep_sources(settings, changes);
    return bytes <= kMaxBytes ? std::optional(run_review(copy, settings, changes, bytes, false))
                              : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace flr::client
