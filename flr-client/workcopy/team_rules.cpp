#include "flr-client/workcopy/team_rules.h"

#include <algorithm>
#include <unordered_set>

#include "flr-client/workcopy/plan.h"
#include "lib/base/text.h"
#include "lib/comments/settings.h"
#include "lib/content/line_pattern.h"
#include "lib/content/text_diff.h"
#include "lib/remote/reading.h"

namespace flr::client {
namespace {

bool is_written_file(const FileState& file) {
  return file.row.present && file.has_file() && file.disk->mode != Mode::kSymlink;
}

// Returns the file's content if it is text with another ending. Of a binary, it reads only the
// start.
std::optional<std::string> wrongly_saved_text(WorkingCopy& copy, const FileState& file,
                                              Ending ending) {
  const File opened = copy.disk().open(file.path);
  std::string text(kTextTestBytes, '\0');
  text.resize(opened.read_at(0, text));
  if (text.size() == kTextTestBytes && is_line_text(text)) {
    text = opened.read_all(kMaxTextBytes);
  }
  return is_line_text(text) && has_other_ending(text, ending) ? std::optional(std::move(text))
                                                              : std::nullopt;
}

// The content that the commit only renames, picks or merges.
std::unordered_set<Id> older_contents(WorkingCopy& copy, const Selection& selection) {
  std::unordered_set<Id> ids;
  std::vector<std::string> paths;
  for (const FileState& file : selection.files) {
    ids.insert(file.row.base.value_or(Entry()).id);
    ids.insert(file.row.picked.value_or(Entry()).id);
    paths.push_back(file.path);
    if (!file.row.moved_from.empty()) {
      paths.push_back(file.row.moved_from);
    }
  }
  if (const std::uint64_t merging = copy.position().merging; merging != 0) {
    for (const auto& [path, entry] : remote::files_at(copy.server().session(), merging, paths)) {
      ids.insert(entry.id);
    }
  }
  return ids;
}

}  // namespace

std::optional<std::string> read_rule_file(WorkingCopy& copy, const std::string& path) {
  const std::optional<DiskFile> file = copy.disk().examine(path);
  if (!file) {
    return std::nullopt;
  }
  const bool fits = file->is_storable() && file->mode != Mode::kSymlink &&
                    file->stamp.size <= comments::kMaxSettingsBytes;
  std::optional<std::string> text =
      fits ? decode_text(copy.disk().read(path, file->mode)) : std::nullopt;
  if (!text) {
    throw Error(Code::kInvalid, copy.quoted(path) + " cannot be used",
                "it is not a text file of at most " + human_bytes(comments::kMaxSettingsBytes),
                "correct it; the manual describes its lines");
  }
  return text;
}

Attributes attributes_for(WorkingCopy& copy, const Selection& selection) {
  std::vector<api::RuleFile> rules = copy.index().last_answers.rule_files();
  for (const FileState& file : selection.files) {
    if (base_name(file.path) != kAttributesFile) {
      continue;
    }
    std::erase_if(rules, [&](const api::RuleFile& known) { return known.path == file.path; });
    if (file.row.present) {
      rules.push_back({file.path, read_rule_file(copy, file.path).value_or("")});
    }
  }
  return remote::attributes_of(rules);
}

bool rewrite_endings(WorkingCopy& copy, const Selection& selection, const Attributes& attributes) {
  if (!attributes.mentions(Attribute::kEol)) {
    return false;
  }
  const std::unordered_set<Id> older = older_contents(copy, selection);
  std::optional<Plan> plan;
  std::vector<std::pair<std::string, const AttributeRule*>> rewritten;
  for (const FileState& file : selection.files) {
    const AttributeRule* rule = attributes.ending_rule(file.path);
    if (rule == nullptr || !is_written_file(file) || file.disk->stamp.size > kMaxTextBytes) {
      continue;
    }
    copy.observer().throw_if_cancelled();
    const std::optional<std::string> text = wrongly_saved_text(copy, file, rule->ending);
    if (!text || older.contains(entry_for(file.disk->mode, *text).id)) {
      continue;
    }
    if (!plan) {
      plan.emplace(copy, "commit", Plan::Untracked::kOverwrite);
    }
    // The plan replaces only the version that it has looked at, which must be the one that was
    // read.
    if (plan->before(file.path).disk.value_or(DiskFile()).stamp != file.disk->stamp) {
      throw Error(Code::kConflict, copy.quoted(file.path) + " changed while it was being read", "",
                  "let the program that writes it finish, then try again");
    }
    plan->set_bytes(file.path, file.disk->mode, with_ending(*text, rule->ending));
    rewritten.emplace_back(file.path, rule);
  }
  if (!plan) {
    return false;
  }
  plan->apply(copy.position());
  for (const auto& [path, rule] : rewritten) {
    copy.warn(fmt::format("rewrote {} with {} line endings, as {} says", copy.quoted(path),
                          ascii_upper(name_of(rule->ending)), rule->place()),
              {path == rewritten.back().first ? Reason::kEndingsRewritten : Reason::kNone, {path}});
  }
  return true;
}

bool may_be_refused(const Selection& selection, const Attributes& attributes) {
  return std::ranges::any_of(selection.files, [&](const FileState& file) {
    const AttributeRule* limit =
        is_written_file(file) ? attributes.find_set(file.path, Attribute::kMaxSize) : nullptr;
    return (limit != nullptr && file.disk->stamp.size > limit->max_size) ||
           (is_written_file(file) && attributes.has(file.path, Attribute::kForbidden));
  });
}

}  // namespace flr::client
