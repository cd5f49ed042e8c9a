// Branches and tags, and questions about ancestry.
#include <fmt/core.h>

#include "flr-server/log.h"
#include "flr-server/service/limits.h"
#include "flr-server/service/service.h"
#include "flr-server/store/commit.h"
#include "flr-server/store/file_versions.h"
#include "flr-server/store/hidden_changes.h"
#include "flr-server/store/review_ends.h"
#include "flr-server/store/revision_names.h"
#include "flr-server/store/visible.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

constexpr std::size_t kMaxRefsPerPage = 2000;

RefKind kind_of(bool is_tag) {
  return is_tag ? RefKind::kTag : RefKind::kBranch;
}

std::string ref_phrase(const std::string& name, bool is_tag) {
  return (is_tag ? "tag " : "branch ") + quote(name);
}

api::RefInfo ref_info(Store& store, const std::string& name, RefKind kind, bool exempt,
                      std::uint64_t revision) {
  return {.name = name,
          .is_tag = kind == RefKind::kTag,
          .exempt = exempt,
          .revision = store.history.summary(revision),
          .is_default = kind == RefKind::kBranch && name == store.settings.default_branch(),
          .rev = unambiguous_name(store, name, kind)};
}

api::ListRefs::Reply list_refs(const Caller& caller, api::ListRefs& call) {
  return caller.collection().read([&](Store& store) {
    api::ListRefs::Reply reply;
    const std::size_t limit = std::min(page_limit(call.limit), kMaxRefsPerPage);
    for (const auto& [name, kind, exempt, revision] :
         store.refs.branches_and_tags_after(call.after)) {
      // A branch and a tag of the same name stay on one page, since the next starts after that
      // name.
      if (reply.refs.size() >= limit && name != reply.refs.back().name) {
        reply.more = true;
        break;
      }
      reply.refs.push_back(ref_info(store, name, kind, exempt, revision));
    }
    return reply;
  });
}

api::ListRefs::Reply choose_refs(const Caller& caller, api::ChooseRefs& call) {
  check_page_size(call.revisions.size(), "revisions");
  std::ranges::sort(call.revisions);
  return caller.collection().read([&](Store& store) {
    api::ListRefs::Reply reply;
    std::map<RefKind, std::size_t> counts;
    for (const auto& [name, kind, exempt, revision] : store.refs.branches_and_tags_by_age()) {
      if (!call.revisions.empty() && !std::ranges::binary_search(call.revisions, revision)) {
        continue;
      }
      if (++counts[kind] <= std::min(page_limit(call.limit), kMaxRefsPerPage / 2)) {
        reply.refs.push_back(ref_info(store, name, kind, exempt, revision));
      } else {
        reply.more = true;
      }
    }
    return reply;
  });
}

api::Done create_ref(const Caller& caller, api::CreateRef& call) {
  const std::string failure = "cannot create the " + ref_phrase(call.name, call.is_tag);
  check_label(call.name, failure);
  if (call.revision == 0) {
    throw Error(Code::kInvalid, failure, "revision 0 is the empty start", "commit something first");
  }
  caller.collection().write([&](Store& store) {
    for (const bool is_tag : {false, true}) {
      if (store.refs.find(call.name, kind_of(is_tag))) {
        throw Error(Code::kExists, failure, "there already is a " + ref_phrase(call.name, is_tag),
                    "choose another name");
      }
    }
    store.refs.set(call.name, kind_of(call.is_tag), store.history.revision(call.revision).number);
  });
  log_event(
      call.is_tag ? LogEvent::kTagCreated : LogEvent::kBranchCreated,
      {{"user", caller.name()}, {"collection", caller.envelope.collection}, {"name", call.name}});
  return {};
}

void check_merged_elsewhere(Store& store, const std::string& name, std::uint64_t head) {
  std::vector<std::uint64_t> others;
  for (const Branch& branch : store.refs.branches()) {
    if (branch.name != name) {
      others.push_back(branch.head);
    }
  }
  if (!store.history.ancestry(others).contains(head)) {
    throw Error(Code::kConflict, "cannot delete the branch " + quote(name),
                fmt::format("no other branch has its revision {}", head),
                {Reason::kBranchNotMerged});
  }
}

// Those who may write in only some folders can still tidy up a branch that they committed to last.
bool is_own_branch(const Caller& caller, const std::string& name) {
  return caller.collection().read([&](Store& store) {
    const std::uint64_t head = store.refs.find(name, RefKind::kBranch).value_or(0);
    const std::uint64_t shown = store.history.stand_in(head);
    return shown != 0 && store.history.summary(shown).branch == name &&
           store.history.account(shown) == caller.name();
  });
}

// Nobody may throw away work, or end a review, that they cannot see.
void require_nothing_hidden_on(Store& store, const std::string& branch, std::uint64_t head,
                               bool is_forced) {
  if (store.lens == nullptr) {
    return;
  }
  const std::vector<std::uint64_t> reviews = store.reviews.unfinished_with(branch);
  if (visible_reviews(store, reviews) != reviews) {
    throw refused_over_hidden_files();
  }
  const Sight& sight = store.lens->sight();
  const LensScope whole(store, nullptr);
  const auto bases =
      store.history.merge_bases({store.refs.head(store.settings.default_branch())}, {head});
  if (is_forced && differ_in_hidden_files(store, sight, bases.empty() ? 0 : bases.front(), head)) {
    throw refused_over_hidden_files();
  }
}

api::DeleteRef::Reply delete_ref(const Caller& caller, api::DeleteRef& call) {
  const std::string phrase = ref_phrase(call.name, call.is_tag);
  const api::Role needed = call.is_tag ? api::Role::kAdmin : api::Role::kWrite;
  if (caller.role < needed && (call.is_tag || call.force || !is_own_branch(caller, call.name))) {
    throw Error(Code::kForbidden, "cannot delete the " + phrase,
                fmt::format("that needs the role '{}' in the whole collection", name_of(needed)),
                "ask an admin of the collection");
  }
  if (!call.is_tag && call.name == branch_or_default(caller.collection(), "")) {
    throw Error(Code::kInvalid, "cannot delete the " + phrase, "it is the default branch",
                "name another");
  }
  api::DeleteRef::Reply reply;
  caller.collection().write([&](Store& store) {
    const auto revision = store.refs.find(call.name, kind_of(call.is_tag));
    if (!revision) {
      throw Error(Code::kNotFound, "there is no " + phrase, "", {Reason::kNoSuchRef});
    }
    if (call.is_tag) {
      store.refs.remove(call.name, RefKind::kTag);
    } else {
      require_nothing_hidden_on(store, call.name, *revision, call.force);
      // In this order, a protected branch is refused as such, and not as one that is not merged.
      delete_branch(store, call.name, caller.name());
      if (!call.force) {
        check_merged_elsewhere(store, call.name, *revision);
      }
    }
    reply.revision = *revision;
  });
  caller.notify_of_events();
  caller.audit(call.is_tag ? AuditEvent::kTagDeleted : AuditEvent::kBranchDeleted,
               fmt::format("{} at revision {}", call.name, reply.revision));
  return reply;
}

api::Done exempt_branch(const Caller& caller, api::ExemptBranch& call) {
  caller.collection().write([&](Store& store) {
    store.refs.head(call.name);  // Throws if there is no such branch.
    store.refs.set_exempt(call.name, call.exempt);
  });
  caller.audit(call.exempt ? AuditEvent::kBranchExempted : AuditEvent::kBranchUnexempted,
               call.name);
  return {};
}

api::MergeBases::Reply merge_bases(const Caller& caller, api::MergeBases& call) {
  return caller.collection().read([&](Store& store) {
    return api::MergeBases::Reply{store.history.merge_bases(call.mine, call.theirs)};
  });
}

api::FileVersions::Reply list_file_versions(const Caller& caller, api::FileVersions& call) {
  return caller.collection().read([&](Store& store) {
    return api::FileVersions::Reply{
        file_versions(store, call.revision, call.path, page_limit(call.limit))};
  });
}

}  // namespace

void add_branch_methods(Service& service) {
  service.add(list_refs);
  service.add(choose_refs);
  service.add(create_ref);
  service.add(delete_ref);
  service.add(exempt_branch);
  service.add(merge_bases);
  service.add(list_file_versions);
}

}  // namespace flr::server
