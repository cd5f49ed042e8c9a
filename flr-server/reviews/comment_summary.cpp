#include "flr-server/reviews/comment_summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "flr-server/comments/dismissal_finder.h"
#include "flr-server/comments/revision_files.h"
#include "flr-server/store/rename_trail.h"
#include "flr-server/store/rule_files.h"
#include "lib/base/text.h"
#include "lib/comments/comment_text.h"
#include "lib/content/patch.h"
#include "lib/content/tree_diff.h"

namespace flr::server {
namespace {

// Whether every revision of the branch was indexed with the policy's settings.
bool shares_settings(Store& store, const api::Review& review, std::uint64_t policy) {
  const std::vector<api::RuleFile> wanted = rule_files(store, policy, {});
  if (rule_files(store, review.base, {}) != wanted ||
      rule_files(store, review.head, {}) != wanted) {
    return false;
  }
  // A setting that the branch changed and changed back may have hidden a stale comment meanwhile.
  const Ancestry own = store.history.ancestry(review.head);
  const Ancestry shared = store.history.ancestry(review.base);
  std::set<std::string> paths = {std::string(comments::kSettingsFile)};
  for (const std::string& path : store.touched.attribute_files()) {
    paths.insert(path);
  }
  for (const std::string& path : paths) {
    for (const std::uint64_t revision : store.touched.up_to(path, review.head)) {
      if (own.contains(revision) && !shared.contains(revision)) {
        return false;
      }
    }
  }
  return true;
}

// The findings of both ends, in the files where they may differ.
struct Ends {
  comments::Findings base;
  comments::Findings head;
};

void append_findings(comments::Findings from, comments::Findings& to) {
  std::ranges::move(from.notes, std::back_inserter(to.notes));
  std::ranges::move(from.plans, std::back_inserter(to.plans));
  std::ranges::move(from.former_plans, std::back_inserter(to.plans));
  std::ranges::move(from.flags, std::back_inserter(to.flags));
}

// The index stores findings along lines of first parents, so only the revisions after the two
// lines part can make a difference.
Ends findings_of_ends(IndexFile& index, const Ancestry& base, const Ancestry& head) {
  std::set<std::string> paths;
  for (std::uint64_t revision = std::max(base.newest(), head.newest());
       revision > 0 && !(base.contains(revision) && head.contains(revision)); --revision) {
    if (base.contains(revision) || head.contains(revision)) {
      for (std::string path : index.paths_with_new_findings(revision)) {
        paths.insert(std::move(path));
      }
    }
  }
  Ends ends;
  for (const std::string& path : paths) {
    append_findings(index.findings(base, path), ends.base);
    append_findings(index.findings(head, path), ends.head);
  }
  return ends;
}

// The items whose key no item of `others` has.
template <typename Item, typename KeyOf>
std::vector<Item> only_in(std::vector<Item> items, const std::vector<Item>& others, KeyOf key_of) {
  std::set<decltype(key_of(items[0]))> known;
  for (const Item& item : others) {
    known.insert(key_of(item));
  }
  std::erase_if(items, [&](const Item& item) { return known.contains(key_of(item)); });
  return items;
}

// Fills in an outcome, as a comments::Review of the whole change would.
comments::Outcome compare_findings(const Ends& ends, DismissalFinder& dismissals) {
  using namespace comments;
  Outcome outcome;
  // A note that gets another tag, or loses its owner, may break the policy as a new one would.
  const auto note_key = [](const Note& note) {
    return std::tuple(note.id, note.tag, note.owner.empty());
  };
  const auto id_of = [](const Note& note) { return note.id; };
  for (Note& note : only_in(ends.head.notes, ends.base.notes, note_key)) {
    outcome.events.push_back({NoteEventKind::kOpened, std::move(note)});
  }
  for (Note& note : only_in(ends.base.notes, ends.head.notes, id_of)) {
    outcome.events.push_back({NoteEventKind::kDone, std::move(note)});
  }
  const auto plan_key = [](const Plan& plan) { return std::pair(plan.origin, plan.state); };
  for (Plan& plan : only_in(ends.head.plans, ends.base.plans, plan_key)) {
    plan.since = kThisChange;
    if (plan.state == PlanState::kPlanned) {
      outcome.files[plan.path].plans.push_back(plan);
    } else if (plan.state == PlanState::kWritten) {
      outcome.written.push_back(plan);
    }
  }
  for (const Flag& flag : only_in(ends.head.flags, ends.base.flags, Dismissal::of)) {
    if (dismissals.dismissals_of(flag).empty()) {
      outcome.files[flag.path].flags.push_back(flag);
    }
  }
  return outcome;
}

// The other files of the base, without what the index knows of them.
class UnchangedFiles : public comments::Surroundings {
 public:
  explicit UnchangedFiles(RevisionFiles& files) : files_(files) {}
  void look_up(std::vector<Name>& names) override { files_.look_up(names); }
  comments::FileVersion read(const std::string& path) override {
    return {path, files_.source(path)};
  }

 private:
  RevisionFiles& files_;
};

std::vector<Change> changes_of_review(Store& store, const api::Review& review) {
  std::vector<Change> changes;
  RenameTrail trail(store, review.base, review.head);
  diff_trees(store.objects, store.history.tree(review.base), store.history.tree(review.head),
             PathSet(), "", [&](Change change) {
               changes.push_back(std::move(change));
               return true;
             });
  for (Change& change : changes) {
    change.from = change.before ? "" : trail.earlier_name(change.path).value_or(EarlierName()).path;
  }
  return fold_renames(std::move(changes));
}

comments::Outcome scan_changes(const std::vector<Change>& changes, RevisionFiles& base,
                               RevisionFiles& head) {
  comments::Review review(kThisChange);
  const auto version = [](RevisionFiles& files, const std::string& path) {
    return comments::FileVersion::of(path, files.source(path), files.settings->tags);
  };
  for (const Change& change : changes) {
    base.changed.insert(change.old_path());
    const comments::FileVersion after = version(head, change.path);
    review.add(version(base, change.old_path()), after);
  }
  UnchangedFiles others(base);
  return review.finish(others);
}

// A scan's flags have no revision, so the index must say which of them are dismissed.
void drop_dismissed(comments::Outcome& outcome, RevisionFiles& head, DismissalFinder& dismissals) {
  for (auto& [path, findings] : outcome.files) {
    for (const comments::Flag& stored :
         findings.flags.empty() ? findings.flags : head.stored_findings(path).flags) {
      if (!dismissals.dismissals_of(stored).empty()) {
        std::erase_if(findings.flags, [&](const comments::Flag& flag) {
          return flag.line == stored.line && flag.name == stored.name;
        });
      }
    }
  }
}

// The comments above and inside the function whose name is on that line, a line each.
std::string plan_text(const comments::Source& source, std::uint64_t line) {
  constexpr std::size_t kMaxBytes = 2000;
  std::string text;
  for (const comments::Comment& comment : source.comments) {
    if (comment.function != nullptr &&
        source.line_of(source.code().offset(comment.function->name_token)) == line) {
      for (const comments::CommentLine& written : comments::written_lines(source, comment)) {
        text.append(written.text).append("\n");
      }
    }
  }
  return comments::shortened(trim(text), kMaxBytes);
}

api::ReviewComments::Reply summary_of(const comments::Outcome& outcome, RevisionFiles& head) {
  constexpr std::uint64_t kMaxOfAKind = 100;
  std::vector<api::ReviewRemark> all;
  for (const Remark& remark : remarks_of(outcome)) {
    all.push_back({remark, is_forbidden(remark, head.settings->forbidden)});
  }
  std::ranges::stable_sort(all, {}, [](const api::ReviewRemark& remark) {
    return std::pair(remark.kind, !remark.is_forbidden);
  });

  using enum RemarkKind;
  api::ReviewComments::Reply reply;
  const std::map<RemarkKind, std::uint64_t*> counts = {{kPlanned, &reply.planned},
                                                       {kWritten, &reply.written},
                                                       {kOpened, &reply.opened},
                                                       {kClosed, &reply.closed},
                                                       {kStale, &reply.stale}};
  for (api::ReviewRemark& remark : all) {
    reply.forbidden += remark.is_forbidden ? 1 : 0;
    if (++*counts.at(remark.kind) > kMaxOfAKind) {
      continue;
    }
    if (const auto source = remark.kind == kPlanned || remark.kind == kWritten
                                ? head.source(remark.path)
                                : nullptr) {
      remark.text = plan_text(*source, remark.line);
    }
    reply.remarks.push_back(std::move(remark));
  }
  return reply;
}

api::ReviewComments::Reply summarize(const CollectionView& collection, IndexFile& index,
                                     const api::Review& review, std::uint64_t policy) {
  const auto settings = collection.read([&](Store& store) {
    return std::make_shared<const comments::Settings>(settings_at(store, policy));
  });
  SourceCache sources(16 << 20);
  RevisionFiles base(collection, index, sources, review.base, settings);
  RevisionFiles head(collection, index, sources, review.head, settings);
  DismissalFinder dismissals(collection, index, review.head);
  comments::Outcome stored =
      compare_findings(findings_of_ends(index, base.line, head.line), dismissals);
  if (collection.read([&](Store& store) { return shares_settings(store, review, policy); })) {
    return summary_of(stored, head);
  }
  const auto changes =
      collection.read([&](Store& store) { return changes_of_review(store, review); });
  comments::Outcome outcome = scan_changes(changes, base, head);
  // The two ends alone do not show a function that was planned and then written within the review.
  outcome.written = std::move(stored.written);
  drop_dismissed(outcome, head, dismissals);
  return summary_of(outcome, head);
}

// Stands for all that a summary depends on, apart from its two ends and the index.
std::string digest_of_rules(Store& store, std::uint64_t policy) {
  Sha256 digest;
  for (const api::RuleFile& file : rule_files(store, policy, {})) {
    digest.add(sha256(file.path) + sha256(file.text));
  }
  for (const Dismissal& dismissal : store.dismissals.all()) {
    digest.add(fmt::format("{} {} {}\n", dismissal.revision, dismissal.name, dismissal.origin));
  }
  return digest.finish();
}

}  // namespace

api::ReviewComments::Reply summarize_comments(const CollectionView& collection,
                                              const CommentView& comments,
                                              const api::Review& review, std::uint64_t policy) {
  static LruCache<std::string, api::ReviewComments::Reply> cache(8 << 20);
  const std::string rules =
      collection.read([&](Store& store) { return digest_of_rules(store, policy); });
  std::shared_ptr<const api::ReviewComments::Reply> summary;
  comments.read(review.head, [&](IndexFile& index) {
    const std::string key =
        fmt::format("{} {} {} {}", comments.cache_key(), review.base, review.head, rules);
    summary = cache.find(key);
    if (!summary) {
      summary = std::make_shared<const api::ReviewComments::Reply>(
          summarize(collection, index, review, policy));
      std::size_t bytes = sizeof *summary + key.size();
      for (const api::ReviewRemark& remark : summary->remarks) {
        bytes += sizeof remark + remark.path.size() + remark.text.size();
      }
      cache.insert(key, summary, bytes);
    }
  });
  return *summary;
}

}  // namespace flr::server
