#include "flr-server/store/rule_files.h"

#include <set>

#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/remote/documentation.h"

namespace flr::server {
namespace {

std::optional<std::string> rule_text(Store& store, std::string_view path,
                                     const std::optional<Entry>& file) {
  const std::uint64_t most =
      comments::holds_settings(path) ? comments::kMaxSettingsBytes : kMaxIgnoreFileBytes;
  const bool fits = file && file->is_regular() && file->size <= most;
  if (!fits || store.objects.is_purged(file->id)) {
    return std::nullopt;
  }
  return decode_text(store.objects.read(file->id));
}

}  // namespace

std::vector<api::RuleFile> rule_files(Store& store, std::uint64_t revision,
                                      const std::vector<std::string>& view) {
  // Asking which paths ever had that name spares a walk over the whole tree.
  std::set<std::string> paths = {std::string(comments::kSettingsFile)};
  for (const std::string& path : store.touched.attribute_files()) {
    if (base_name(path) == kAttributesFile) {
      paths.insert(path);
    }
  }
  for (std::string_view folder : view) {
    while (!folder.empty()) {
      folder = parent_path(folder);
      for (const std::string_view name : kIgnoreFiles) {
        paths.insert(join_path(folder, name));
      }
    }
  }

  std::vector<api::RuleFile> files;
  const Id tree = store.history.tree(revision);
  for (const std::string& path : paths) {
    if (auto text = rule_text(store, path, store.objects.lookup_file(tree, path))) {
      files.push_back({path, std::move(*text)});
    }
  }
  return files;
}

comments::Settings settings_at(Store& store, std::uint64_t revision) {
  return remote::settings_of(rule_files(store, revision, {}));
}

void check_rule_files(Store& store, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    if (!change.after || !comments::holds_settings(change.path)) {
      continue;
    }
    store.objects.require(change.after->piece());
    const std::optional<std::string> text = rule_text(store, change.path, change.after);
    const auto problem =
        text ? comments::Settings().add_file(change.path, *text)
             : "it is not a text file of at most " + human_bytes(comments::kMaxSettingsBytes);
    if (problem) {
      throw Error(Code::kInvalid, quote(change.path) + " cannot be used", *problem,
                  "correct it; the manual describes its lines");
    }
  }
}

}  // namespace flr::server
