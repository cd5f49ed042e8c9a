#include "flr-server/comments/revision_files.h"

#include "flr-server/store/file_content.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/text.h"
#include "lib/content/chunker.h"

namespace flr::server {
RevisionFiles::RevisionFiles(const CollectionView& collection, IndexFile& index, SourceCache& cache,
                             std::uint64_t number,
                             std::shared_ptr<const comments::Settings> known_settings)
    : revision(number),
      tree(collection.read([&](Store& store) { return store.history.tree(number); })),
      line(collection.read([&](Store& store) { return store.history.first_parents(number); })),
      settings(known_settings ? std::move(known_settings) : collection.read([&](Store& store) {
        return std::make_shared<const comments::Settings>(settings_at(store, number));
      })),
      collection_(collection),
      index_(index),
      cache_(cache) {}

std::optional<Entry> RevisionFiles::entry(const std::string& path) {
  return collection_.read([&](Store& store) { return store.objects.lookup_file(tree, path); });
}

std::shared_ptr<const comments::Source> RevisionFiles::source(const std::string& path) {
  // With its tokens and words, a scanned file takes about this many times its size.
  constexpr std::size_t kMemoryPerFileByte = 6;
  const std::optional<Entry> file = settings->covers(path) ? entry(path) : std::nullopt;
  if (!file || !comments::is_worth_scanning(path, *file)) {
    return nullptr;
  }
  const comments::Language* language = comments::language_of(path);
  const std::string key =
      std::string(file->id.bytes()) + std::string(language != nullptr ? language->name : "");
  auto found = cache_.find(key);
  try {
    if (!found) {
      found = comments::Source::scan(
          path, collection_.read([&](Store& store) { return whole_content(store, *file); }));
    }
  } catch (const Error& error) {
    // One damaged or purged file must not stop the index for good.
    if (error.code() != Code::kCorrupt && error.code() != Code::kPurged) {
      throw;
    }
  }
  if (found) {
    cache_.insert(key, found, sizeof *found + kMemoryPerFileByte * file->size);
  }
  return found;
}

comments::FileVersion RevisionFiles::read(const std::string& path) {
  auto file = comments::FileVersion::of(path, source(path), settings->tags);
  comments::Findings stored = stored_findings(path);

  // The scan adds what the index does not keep: the code around each note.
  if (stored.notes.size() == file.findings.notes.size()) {
    for (std::size_t i = 0; i < stored.notes.size(); ++i) {
      file.findings.notes[i].id = stored.notes[i].id;
    }
    stored.notes = std::move(file.findings.notes);
  }
  file.findings = std::move(stored);
  return file;
}

bool RevisionFiles::is_used(const Name& question) {
  const std::string& name = question.name;
  // If this many files once had the name, assume that one still has it, to save reading them all.
  constexpr std::size_t kMaxFiles = 200;
  std::set<std::string> seen;
  bool is_found = false;
  index_.search(IndexFile::Words::kCode, '"' + name + '"', [&](const std::string& path) {
    if (!changed.contains(path) && seen.insert(path).second) {
      const auto file = source(path);
      is_found = seen.size() > kMaxFiles ||
                 (file && (question.was_defined ? file->uses(name) : file->has_word(name)));
    }
    return !is_found;
  });
  return is_found;
}

void RevisionFiles::look_up(std::vector<Name>& names) {
  constexpr std::size_t kMaxMentioningFiles = 100;
  for (Name& name : names) {
    name.is_used = true;
    const bool is_word =
        !name.name.empty() && std::ranges::all_of(name.name, comments::is_name_byte);
    if (!is_word || std::chrono::steady_clock::now() > deadline) {
      continue;
    }
    std::set<std::string> paths;
    if (const std::string word = search_words(name.name);
        name.was_defined && word.find(' ') == std::string::npos) {
      index_.search(IndexFile::Words::kComments, '"' + word + '"', [&](std::string path) {
        if (!changed.contains(path)) {
          paths.insert(std::move(path));
        }
        return paths.size() < kMaxMentioningFiles;
      });
    }
    if ((name.is_mentioned || !paths.empty()) && !is_used(name)) {
      name.is_used = false;
      name.mentioned_in.assign(paths.begin(), paths.end());
    }
  }
}

}  // namespace flr::server
