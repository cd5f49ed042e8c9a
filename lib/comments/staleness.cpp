#include "lib/comments/staleness.h"

#include <algorithm>
#include <tuple>

#include "lib/base/text.h"
#include "lib/comments/scopes.h"

namespace flr::comments {
namespace {

using Form = Mention::Form;

// What the old version of a file said, to tell a forgotten mention from a fresh one.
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

  // Whether it named a parameter or variable of its function. That is known by its name or, if it
  // was renamed too, by the comment. Where several fit, it must be so for all.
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

// As opposed to a parameter of one known function.
bool could_name_anything(const Mention& mention) {
  return mention.form != Form::kListed &&
         (mention.form != Form::kParameter || mention.comment->function == nullptr);
}

// As when CreateFile() gives way to CreateFileW(), or pipe2() to sys_pipe2().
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
  // A file has few flags of one name, unless it is made to have many.
  constexpr std::size_t kMaxCompared = 100;
  const Source& source = *after.source;
  Scopes scopes(source);
  std::vector<Mention> mentions = find_mentions(source);
  std::set<std::pair<const Comment*, std::string_view>> flagged;

  // First where the words around the name are as they were, then anywhere in the same file.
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
  std::ranges::copy_if(defined, std::inserter(undefined_, undefined_.end()), is_lost);
  std::ranges::copy_if(declared_names(*before.source),
                       std::inserter(undeclared_, undeclared_.end()), is_lost);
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
        // A name from a library is still real, so it counts only where the comment told of its use.
        const bool was_described = was_here && !mention.is_qualified && old.was_near(mention) &&
                                   !has_longer_name(*after.source, key);
        suspects_.push_back(
            {new_flag(after.path, mention), key, was_here, was_described || defined.contains(key)});
      }
    }
  }
}

bool Staleness::counts(const Suspect& suspect) const {
  return suspect.was_described || undefined_.contains(suspect.key) ||
         undefined_.contains(suspect.flag.name) ||
         (suspect.was_in_its_file && undeclared_.contains(suspect.key));
}

std::vector<Surroundings::Name> Staleness::vanished_names() const {
  std::map<std::string, Surroundings::Name> by_name;
  for (const std::string& name : undefined_) {
    by_name[name] = {.name = name, .was_defined = true};
  }
  for (const Suspect& suspect : suspects_) {
    if (const std::string& name = suspect.flag.name; counts(suspect)) {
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
    if (gone.contains(suspect.flag.name) && counts(suspect)) {
      flags_.push_back(suspect.flag);
    }
  }
  std::erase_if(gone, [&](const std::string& name) { return !undefined_.contains(name); });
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
