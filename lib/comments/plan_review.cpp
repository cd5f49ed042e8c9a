#include "lib/comments/plan_review.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

namespace flr::comments {
namespace {

std::uint64_t new_origin(const Plan& plan, std::size_t ordinal) {
  const std::string key = fmt::format("{} {} {}", plan.since, ordinal, plan.path);
  return std::hash<std::string>()(key) | 1;
}

// Returns the file's functions, each with the `since` and `origin` of its plan, if it had one.
// Plans that no function stands for go to `absent`.
std::vector<FunctionTraits> old_functions(const FileVersion& file, std::vector<Plan>& absent) {
  std::vector<FunctionTraits> functions;
  if (file.source) {
    functions = traits_of_functions(*file.source, file.path);
  }
  std::multimap<std::pair<std::size_t, std::string_view>, Plan*> by_place;
  for (FunctionTraits& function : functions) {
    by_place.emplace(std::pair(function.plan.line, std::string_view(function.plan.full_name)),
                     &function.plan);
  }
  std::size_t ordinal = 0;
  for (const std::vector<Plan>* plans : {&file.findings.plans, &file.findings.former_plans}) {
    for (const Plan& plan : *plans) {
      const auto [first, end] = by_place.equal_range({plan.line, plan.full_name});
      if (first == end) {
        absent.push_back(plan);
        continue;
      }
      Plan& own = *by_place.extract(first).mapped();
      own.since = plan.since;
      // A client does not know the origins, so make some up to tell the plans apart.
      own.origin = plan.origin != 0 ? plan.origin : new_origin(plan, ++ordinal);
    }
  }
  return functions;
}

}  // namespace

void PlanReview::add(const FileVersion& before, const FileVersion& after) {
  has_old_plans_ |= before.findings.has_plans_or_former_ones();
  current_.clear();
  if (after.source && (has_old_plans_ || !after.findings.plans.empty())) {
    current_ = traits_of_functions(*after.source, after.path);
  }
  for (const FunctionTraits& function : current_) {
    functions_.push_back(function.plan);
  }
  parent_ = 0;
  compare(before, after.path);
}

void PlanReview::add_merged(const FileVersion& other, const FileVersion& after) {
  ++parent_;
  compare(other, after.path);
}

void PlanReview::compare(const FileVersion& before, const std::string& path) {
  if (!has_old_plans_) {
    return;
  }
  parents_.resize(std::max(parents_.size(), parent_ + 1));
  Leftovers& left = parents_[parent_];
  std::vector<Plan> absent;
  std::vector<FunctionTraits> old = old_functions(before, absent);
  for (Plan& plan : absent) {
    plan.path = path;
    left.absent.push_back(std::move(plan));
  }

  const std::size_t first_place = functions_.size() - current_.size();
  const FunctionMatches matches = match_by_name(old, current_);
  std::vector<bool> is_matched(current_.size());
  for (std::size_t i = 0; i < old.size(); ++i) {
    const std::optional<std::size_t> match = matches[i];
    if (match) {
      is_matched[*match] = true;
      continue_plan(old[i].plan, first_place + *match);
    } else if (old[i].plan.origin != 0) {
      old[i].plan.path = path;
      left.lost.push_back(std::move(old[i]));
    }
  }
  for (std::size_t i = 0; i < current_.size(); ++i) {
    if (!is_matched[i]) {
      left.gained.push_back(current_[i]);
      left.places.push_back(first_place + i);
    }
  }
}

void PlanReview::continue_plan(const Plan& old, std::size_t place) {
  if (old.origin == 0) {
    return;
  }
  // If two branches planned the same function, the older plan counts.
  Plan& now = functions_[place];
  if (now.origin == 0 || old.since < now.since) {
    now.since = old.since;
    now.origin = old.origin;
  }
  continued_.insert(old.origin);
  if (old.state == PlanState::kPlanned) {
    were_planned_.insert(place);
  }
}

void PlanReview::follow_moves(Leftovers& parent, const std::set<std::uint64_t>& deleted) {
  for (const bool was_deleted : {false, true}) {
    std::vector<FunctionTraits> sought;
    for (const FunctionTraits& function : parent.lost) {
      const std::uint64_t origin = function.plan.origin;
      if (deleted.contains(origin) == was_deleted && !continued_.contains(origin)) {
        sought.push_back(function);
      }
    }
    const FunctionMatches matches = was_deleted ? match_by_name(sought, parent.gained)
                                                : match_moved_or_renamed(sought, parent.gained);
    for (std::size_t i = 0; i < sought.size(); ++i) {
      if (const std::optional<std::size_t> match = matches[i]) {
        continue_plan(sought[i].plan, parent.places[*match]);
      } else {
        parent.absent.push_back(std::move(sought[i].plan));
      }
    }
  }
}

void PlanReview::bring_back_absent(Leftovers& parent) {
  std::map<std::string, std::vector<FunctionTraits>> absent_by_path;
  for (const Plan& plan : parent.absent) {
    if (!continued_.contains(plan.origin)) {
      absent_by_path[plan.path].push_back({.plan = plan});
    }
  }
  // The functions that one file has gained are next to each other.
  for (std::size_t first = 0, end = 0; first < parent.gained.size(); first = end) {
    const std::string& path = parent.gained[first].plan.path;
    while (end < parent.gained.size() && parent.gained[end].plan.path == path) {
      ++end;
    }
    const std::vector<FunctionTraits>& absent = absent_by_path[path];
    const FunctionMatches matches =
        match_by_name(absent, std::span(parent.gained).subspan(first, end - first));
    for (std::size_t i = 0; i < absent.size(); ++i) {
      if (const std::optional<std::size_t> match = matches[i]) {
        continue_plan(absent[i].plan, parent.places[first + *match]);
      }
    }
  }
}

std::vector<Plan> PlanReview::finish(std::map<std::string, Findings>& files) {
  // If one parent of a merge lacks a function, that branch has seen it deleted. The merge sees all
  // of that branch's changes at once, and must not take the deletion for a rename.
  std::set<std::uint64_t> deleted;
  for (const Leftovers& parent : parents_) {
    for (const Plan& plan : parent.absent) {
      deleted.insert(plan.origin);
    }
  }
  for (Leftovers& parent : parents_) {
    follow_moves(parent, deleted);
  }
  for (Leftovers& parent : parents_) {
    bring_back_absent(parent);
  }

  std::vector<Plan> written;
  for (std::size_t place = 0; place < functions_.size(); ++place) {
    Plan& plan = functions_[place];
    if (plan.origin == 0 && plan.state == PlanState::kPlanned) {
      plan.since = revision_;
      plan.origin = new_origin(plan, place);
    }
    if (plan.state == PlanState::kWritten && were_planned_.contains(place)) {
      written.push_back(plan);
    }
    if (plan.origin != 0) {
      Findings& file = files[plan.path];
      (plan.state == PlanState::kPlanned ? file.plans : file.former_plans).push_back(plan);
    }
  }
  // The parents may know an absent function by different names. It may come back under any of them.
  std::set<std::tuple<std::uint64_t, std::string, std::string>> listed;
  for (Leftovers& parent : parents_) {
    for (Plan& plan : parent.absent) {
      if (!continued_.contains(plan.origin) &&
          listed.emplace(plan.origin, plan.path, plan.full_name).second) {
        plan.state = PlanState::kAbsent;
        plan.line = 0;
        files[plan.path].former_plans.push_back(plan);
      }
    }
  }
  return written;
}

}  // namespace flr::comments
