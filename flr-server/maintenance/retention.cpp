#include "flr-server/maintenance/retention.h"

#include "flr-server/maintenance/purge.h"
#include "lib/base/lru_cache.h"
#include "lib/base/text.h"
#include "lib/content/glob.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

void check_retention_rule(const api::RetentionRule& rule) {
  constexpr std::size_t kMaxPatternBytes = 500;
  constexpr std::uint64_t kMaxCount = 100'000;
  const std::string& pattern = rule.pattern;
  if (pattern.empty() || pattern.size() > kMaxPatternBytes || printable(pattern) != pattern ||
      pattern[0] == '!') {
    throw Error(Code::kInvalid, "cannot use that pattern",
                "one is a line of up to 500 bytes that does not start with '!'",
                "to keep more of some files, give them a rule of their own");
  }
  if (rule.versions == 0 || rule.versions > kMaxCount || rule.days > kMaxCount) {
    throw Error(Code::kInvalid, "a rule keeps 1 to 100000 versions, and up to 100000 days", "",
                "correct the number");
  }
}

// Judges the history as it was when this was made, so that commits meanwhile change no answer.
class Judge {
 public:
  Judge(const std::vector<api::RetentionRule>& rules, Store& store)
      : last_revision_(store.history.count()),
        default_branch_(store.history.ancestry(store.refs.head(store.settings.default_branch()))) {
    for (const api::RetentionRule& rule : rules) {
      rules_.emplace_back(Glob(composed(rule.pattern)), rule);
    }
  }

  bool takes(Store& store, std::uint64_t revision, const std::string& path) {
    std::shared_ptr<const Oldest> oldest = oldest_kept_.find(path);
    if (!oldest) {
      const std::optional<api::RetentionRule> rule = rule_for(path);
      if (!rule) {
        return false;
      }
      constexpr std::size_t kBytesAPath = 200;
      oldest =
          std::make_shared<const Oldest>(Oldest{oldest_kept(store, path, *rule, nullptr),
                                                oldest_kept(store, path, *rule, &default_branch_)});
      oldest_kept_.insert(path, oldest, 2 * path.size() + kBytesAPath);
    }
    return revision < oldest->overall &&
           (revision < oldest->on_default_branch || !default_branch_.contains(revision));
  }

 private:
  // The default branch has a count of its own, so that no experiment elsewhere uses that up.
  struct Oldest {
    std::uint64_t overall;
    std::uint64_t on_default_branch;
  };

  static bool covers(const Glob& glob, std::string_view file) {
    for (std::string_view path = file; !path.empty(); path = parent_path(path)) {
      if (glob.matches(path, path != file)) {
        return true;
      }
    }
    return false;
  }

  // All that the matching rules keep, as one rule.
  [[nodiscard]] std::optional<api::RetentionRule> rule_for(const std::string& path) const {
    const std::string usual = composed(path);
    api::RetentionRule most{.versions = 0};
    for (const auto& [glob, rule] : rules_) {
      if (covers(glob, usual)) {
        most.versions = std::max(most.versions, rule.versions);
        most.days = std::max(most.days, rule.days);
      }
    }
    return most.versions == 0 || is_rule_file(path) ? std::nullopt : std::optional(most);
  }

  // The revision of the oldest version to keep, or 0 to keep all. A version's days count from the
  // next change of the file, so that any revision of those days can be checked out whole.
  std::uint64_t oldest_kept(Store& store, const std::string& path, const api::RetentionRule& rule,
                            const Ancestry* among) const {
    const std::int64_t cutoff = now_ - static_cast<std::int64_t>(rule.days) * 24 * 60 * 60;
    std::unordered_set<Id> versions;
    for (const std::uint64_t revision : store.touched.up_to(path, last_revision_)) {
      if (among != nullptr && !among->contains(revision)) {
        continue;
      }
      if (const auto file = store.objects.lookup_file(store.history.tree(revision), path)) {
        versions.insert(file->id);
      }
      if (versions.size() >= rule.versions &&
          (rule.days == 0 || store.history.summary(revision).committer.time <= cutoff)) {
        return revision;
      }
    }
    return 0;
  }

  const std::uint64_t last_revision_;
  const Ancestry default_branch_;
  const std::int64_t now_ = now_seconds();
  std::vector<std::pair<Glob, api::RetentionRule>> rules_;
  LruCache<std::string, Oldest> oldest_kept_{16 << 20};
};

}  // namespace

std::vector<api::RetentionRule> rules_after(Store& store, const api::Retain& request) {
  constexpr std::size_t kMaxRules = 200;
  std::vector<api::RetentionRule> rules = store.retention.all();
  if (!request.rule) {
    return rules;
  }
  if (!request.change(rules) && request.off) {
    throw Error(Code::kNotFound, "no rule has the pattern " + quote(request.rule->pattern), "",
                "write it as the list of rules has it");
  }
  if (!request.off) {
    check_retention_rule(*request.rule);
  }
  if (rules.size() > kMaxRules) {
    throw Error(Code::kTooLarge, "a collection has at most 200 rules of retention", "",
                "remove one first");
  }
  return rules;
}

api::JobReport apply_retention(Collection& collection, const std::vector<api::RetentionRule>& rules,
                               bool apply, const ReportProgress& progress) {
  if (rules.empty()) {
    return {};
  }
  std::optional<Judge> judge;
  collection.read([&](Store& store) { judge.emplace(rules, store); });
  return purge_versions(collection,
                        {.takes = std::bind_front(&Judge::takes, &*judge),
                         .apply = apply,
                         .spares_review_bases = true},
                        progress);
}

}  // namespace flr::server
