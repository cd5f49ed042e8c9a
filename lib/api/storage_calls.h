// Calls about where a collection's content is kept, and for how long.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/api/care_calls.h"

namespace flr::api {

// The numbers are part of the storage format.
FLR_NAMED_ENUM(Place, kDatabase, kFolder, kBucket)

// A job that brings all of the content to that place, where new content then goes too. Only an
// admin of the server may. Its report counts packs as `objects`.
struct MoveContent {
  static constexpr std::string_view kName = "flr.moveContent";
  static constexpr Need kNeed = Need::kAdmin;
  std::string key;
  Place to = Place::kDatabase;
  FLR_FIELDS(key, to)
  using Reply = JobReport;
};

// Of each file that matches, a version is kept while it is among the last `versions`, or was
// replaced less than `days` ago. Where several rules match, all that any of them keeps is kept.
struct RetentionRule {
  std::string pattern;  // As in an ignore file at the root. A folder stands for all that is in it.
  std::uint64_t versions = 1;
  std::uint64_t days = 0;
  FLR_FIELDS(pattern, versions, days)
};

struct ListRetention {
  static constexpr std::string_view kName = "flr.listRetention";
  static constexpr Need kNeed = Need::kAdmin;
  static constexpr bool kOnlyReads = true;
  FLR_FIELDS()
  struct Reply {
    std::vector<RetentionRule> rules;
    FLR_FIELDS(rules)
  };
};

// A job like Purge, of the versions that the rules do not keep. Without `apply`, it only reports,
// and does not change the rules either.
struct Retain {
  static constexpr std::string_view kName = "flr.retain";
  static constexpr Need kNeed = Need::kAdmin;
  std::string key;
  std::optional<RetentionRule> rule;  // First add this one, or replace the one of its pattern.
  bool off = false;                   // Remove that one instead.
  bool apply = false;
  FLR_FIELDS(key, rule, off, apply)
  using Reply = JobReport;

  // Makes that change to a list of rules. Returns whether one of that pattern was there.
  bool change(std::vector<RetentionRule>& rules) const {
    const auto has_pattern = [this](const RetentionRule& old) {
      return old.pattern == rule->pattern;
    };
    const bool was_there = rule && std::erase_if(rules, has_pattern) > 0;
    if (rule && !off) {
      rules.push_back(*rule);
    }
    return was_there;
  }
};

}  // namespace flr::api
