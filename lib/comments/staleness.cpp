#include "lib/comments/staleness.h"

#include <algorithm>
#include <tuple>

#include "lib/base/text.h"
#include "lib/comments/scopes.h"

namespace flr::comments {
namespace {

using Form = Mention::Form;

// The mentions in the old version of a file. They tell a mention that the author overlooked from
// one that was just written.
class OldMentions {
 public:
  explicit OldMentions(const Source& source) : scopes_(source) {
    for (const Mention& mention : find_mentions(source)) {
      if (mention.form != Form::kSubject || mention.comment->documents->name == mention.name) {
        by_context_.emplace(mention.context, mention);
      }
      if (const Definition* function = mention.comment->function) {
        by_place_[{mention.context, lasting_hash(function->name)}].push_back(mention);
        by_place_[{mention.context, hash_of(*mention.comment)}].push_back(mention);
      }
    }
  }

  [[nodiscard]] bool has(const Mention& mention) const {
    return by_context_.contains(mention.context);
  }

  bool was_near(const Mention& mention) { return scopes_.is_near(by_context_.at(mention.context)); }

  // Whether the mention used to name a parameter or variable of its function. The old function is
  // found by its name or, if it was renamed too, by its comment. If several old mentions fit, all
  // of them must have named one.
  bool named_local(const Mention& mention) {
    auto found = by_place_.find({mention.context, lasting_hash(mention.comment->function->name)});
    found = found == by_place_.end() ? by_place_.find({mention.context, hash_of(*mention.comment)})
                                     : found;
    if (found == by_place_.end()) {
      return false;
    }
    const auto [answer, is_new] = answers_.try_emplace(found->first);
    if (is_new) {
      answer->second = std::ranges::all_of(
          found->second, [&](const Mention& old) { return scopes_.names_local(old); });
    }
    return answer->second;
  }

 private:
  using Place = std::pair<std::uint64_t, std::uint64_t>;

  Scopes scopes_;
  std::map<std::uint64_t, Mention> by_context_;
  std::map<Place, std::vector<Mention>> by_place_;
  std::map<Place, bool> answers_;
};

bool may_name_local(const Mention& mention) {
  return mention.form != Form::kSubject && mention.form != Form::kCapitals;
}

// Whether the mention could refer to anything in the collection, and not only to a parameter of one
// known function.
bool could_name_anything(const Mention& mention) {
  return mention.form != Form::kListed &&
         (mention.form != Form::kParameter || mention.comment->function == nullptr);
}

// Whether the code has a longer name that starts or ends with `key`, as when CreateFile() is
// replaced by CreateFileW(), or pipe2() by sys_pipe2().
bool has_longer_name(const Source& source, const std::string& key) {
  constexpr std::size_t kMaxWords = 20'000;
  const auto holds_key = [&](const auto& word) {
    return word.first.starts_with(key) || word.first.ends_with(key);
  };
  return source.words().size() > kMaxWords || std::ranges::any_of(source.words(), holds_key);
}

bool is_name_in_code(const Source& source, const std::string& key) {
  const auto found = source.words().find(key);
  return found != source.words().end() && found->second;
}

}  // namespace

void sort_flags(std::vector<Flag>& flags) {
  std::ranges::stable_sort(flags, {}, [](const Flag& flag) {
    return std::tie(flag.path, flag.line, flag.name, flag.since);
  });
  const auto repeats = std::ranges::unique(
      flags, {}, [](const Flag& flag) { return std::tie(flag.path, flag.line, flag.name); });
  flags.erase(repeats.begin(), repeats.end());
}

void Staleness::expect(const std::vector<Flag>& flags) {
  for (const Flag& flag : flags) {
    expected_.emplace(flag.name, flag);
  }
}

bool Staleness::is_in_changed_code(std::string_view name) const {
  const std::hash<std::string_view> hash;
  return changed_code_.contains(hash(name)) ||
         changed_caseless_code_.contains(hash(ascii_lower(name)));
}

Flag Staleness::new_flag(const std::string& path, const Mention& mention) const {
  return {.path = path,
          .line = mention.comment->line,
          .name = std::string(mention.name),
          .since = revision_,
          .origin = lasting_hash(std::to_string(mention.comment->line), lasting_hash(path)),
          .context = mention.context};
}

void Staleness::carry_flags(const FileVersion& after) {
  // Real files have few flags for one name. This limit keeps a contrived file from taking long.
  constexpr std::size_t kMaxCompared = 100;
  const Source& source = *after.source;
  Scopes scopes(source);
  std::vector<Mention> mentions = find_mentions(source);
  std::set<std::pair<const Comment*, std::string_view>> flagged;

  // First match the flags whose name still has the same words around it. Then match the rest to any
  // mention of the name in the same file.
  for (const bool needs_context : {true, false}) {
    for (const Mention& mention : mentions) {
      auto old = expected_.lower_bound(mention.name);
      for (std::size_t count = 0;
           old != expected_.end() && old->first == mention.name && count < kMaxCompared;
           ++old, ++count) {
        Flag flag = old->second;
        const bool is_own = flag.path == after.path;
        const bool is_gone = flag.is_local && mention.comment->function != nullptr
                                 ? scopes.lacks(mention)
                                 : !source.has_word(mention.name);
        if ((needs_context ? flag.context == mention.context : is_own) && is_gone &&
            flagged.emplace(mention.comment, mention.name).second) {
          flag.path = after.path;
          flag.line = mention.comment->line;
          flag.context = mention.context;
          flags_.push_back(std::move(flag));
          if (is_own) {
            expected_.erase(old);
          }
          break;
        }
      }
    }
  }
}

void Staleness::add(const FileVersion& before, const FileVersion& after) {
  if (after.source) {
    auto& hashes = after.source->language.ignores_case ? changed_caseless_code_ : changed_code_;
    for (const auto& [word, is_name] : after.source->words()) {
      hashes.insert(std::hash<std::string_view>()(word));
    }
    if (!expected_.empty()) {
      carry_flags(after);
    }
  }
  compare(before, after);
}

void Staleness::compare(const FileVersion& before, const FileVersion& after) {
  if (!before.source) {
    return;
  }
  const auto defined = defined_names(*before.source);
  const auto is_lost = [&](const std::string& name) {
    return !after.source || !after.source->words().contains(name);
  };
  std::ranges::copy_if(defined, std::inserter(lost_definitions_, lost_definitions_.end()), is_lost);
  std::ranges::copy_if(declared_names(*before.source),
                       std::inserter(lost_variables_, lost_variables_.end()), is_lost);
  if (!after.source) {
    return;
  }

  OldMentions old(*before.source);
  Scopes scopes(*after.source);
  for (const Mention& mention : find_mentions(*after.source)) {
    const std::string key = after.source->key(mention.name);
    if (!old.has(mention)) {
      continue;
    }
    if (mention.comment->function != nullptr && may_name_local(mention) && scopes.lacks(mention) &&
        old.named_local(mention)) {
      flags_.push_back(new_flag(after.path, mention));
      flags_.back().is_local = true;
    } else if (could_name_anything(mention) && !after.source->words().contains(key)) {
      const bool was_here = is_name_in_code(*before.source, key);
      if (mention.form == Form::kCapitals ? defined.contains(key)
                                          : was_here || mention.form == Form::kCode) {
        // A library's name still exists when this file stops using it. So it counts only if the
        // comment described that very use.
        const bool was_described = was_here && !mention.is_qualified && old.was_near(mention) &&
                                   !has_longer_name(*after.source, key);
        suspects_.push_back(
            {new_flag(after.path, mention), key, was_here, was_described || defined.contains(key)});
      }
    }
  }
}

bool Staleness::is_own_name(const Suspect& suspect) const {
  return suspect.was_described || lost_definitions_.contains(suspect.key) ||
         lost_definitions_.contains(suspect.flag.name) ||
         (suspect.was_in_its_file && lost_variables_.contains(suspect.key));
}

std::vector<Surroundings::Name> Staleness::vanished_names() const {
  std::map<std::string, Surroundings::Name> by_name;
  for (const std::string& name : lost_definitions_) {
    by_name[name] = {.name = name, .was_defined = true};
  }
  for (const Suspect& suspect : suspects_) {
    if (const std::string& name = suspect.flag.name; is_own_name(suspect)) {
      by_name.try_emplace(name, Surroundings::Name{name}).first->second.is_mentioned = true;
    }
  }
  std::vector<Surroundings::Name> names;
  for (auto& [name, question] : by_name) {
    if (!is_in_changed_code(name) && std::ranges::all_of(name, is_name_byte)) {
      names.push_back(std::move(question));
    }
  }
  return names;
}

bool Staleness::flag_other_file(FileVersion& file, const Names& gone) const {
  std::vector<Flag>& flags = file.findings.flags;
  const std::size_t count = flags.size();
  for (const Mention& mention : find_mentions(*file.source)) {
    const bool is_gone =
        gone.contains(mention.name) || gone.contains(file.source->key(mention.name));
    if (mention.form == Form::kCode && is_gone && !file.source->has_word(mention.name)) {
      flags.push_back(new_flag(file.path, mention));
    }
  }
  const bool has_new = flags.size() > count;
  sort_flags(flags);
  return has_new;
}

std::vector<Flag> Staleness::finish(Surroundings& surroundings,
                                    std::map<std::string, Findings>& others) {
  std::erase_if(flags_,
                [&](const Flag& flag) { return !flag.is_local && is_in_changed_code(flag.name); });

  std::vector<Surroundings::Name> names = vanished_names();
  if (!names.empty()) {
    surroundings.look_up(names);
  }
  Names gone;
  std::set<std::string> paths;
  for (const Surroundings::Name& name : names) {
    if (!name.is_used) {
      gone.insert(name.name);
      paths.insert(name.mentioned_in.begin(), name.mentioned_in.end());
    }
  }
  for (const Suspect& suspect : suspects_) {
    if (gone.contains(suspect.flag.name) && is_own_name(suspect)) {
      flags_.push_back(suspect.flag);
    }
  }
  std::erase_if(gone, [&](const std::string& name) { return !lost_definitions_.contains(name); });
  for (const std::string& path : paths) {
    FileVersion file = surroundings.read(path);
    if (file.source && flag_other_file(file, gone)) {
      others[path] = std::move(file.findings);
    }
  }
  sort_flags(flags_);
  return std::move(flags_);
}

}  // namespace flr::comments
