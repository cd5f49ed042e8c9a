// Branches and tags, and questions about ancestry.
#include <fmt/core.h>

#include "flr-server/log.h"
#include "flr-server/service/service.h"
#include "flr-server/store/commit.h"
#include "flr-server/store/file_versions.h"
#include "lib/api/branch_calls.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

RefKind kind_of(bool is_tag) {
  return is_tag ? RefKind::kTag : RefKind::kBranch;
}

std::string ref_phrase(const std::string& name, bool is_tag) {
  return (is_tag ? "tag " : "branch ") + quote(name);
}

api::ListRefs::Reply list_refs(const Caller& caller, api::ListRefs& call) {
  constexpr std::size_t kRefsAPage = 2000;
  return caller.collection().read([&](Store& store) {
    api::ListRefs::Reply reply;
    const std::string trunk = store.history.default_branch();
    auto rows = store.database.query(
        "SELECT name, kind, exempt, revision FROM refs WHERE name > ? AND kind < 2"
        " ORDER BY name, kind",
        call.after);
    const std::size_t limit = std::min(page_limit(call.limit), kRefsAPage);
    while ((reply.more = rows.next()) &&
           (reply.refs.size() < limit || rows.view(0) == reply.refs.back().name)) {
      const std::string name = rows.text(0);
      const bool is_tag = rows.flag(1);
      reply.refs.push_back({.name = name,
                            .is_tag = is_tag,
                            .exempt = rows.flag(2),
                            .revision = store.history.summary(rows.number(3)),
                            .is_default = !is_tag && name == trunk,
                            .rev = store.history.unambiguous_name(name, kind_of(is_tag))});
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
      if (store.history.ref(call.name, kind_of(is_tag))) {
        throw Error(Code::kExists, failure, "there already is a " + ref_phrase(call.name, is_tag),
                    "choose another name");
      }
    }
    store.history.set_ref(call.name, kind_of(call.is_tag),
                          store.history.revision(call.revision).number);
  });
  log_event(
      call.is_tag ? "tag-created" : "branch-created",
      {{"user", caller.name()}, {"collection", caller.envelope.collection}, {"name", call.name}});
  return {};
}

void check_merged_elsewhere(Store& store, const std::string& name, std::uint64_t head) {
  std::vector<std::uint64_t> others;
  for (const Branch& branch : store.history.branches()) {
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

api::DeleteRef::Reply delete_ref(const Caller& caller, api::DeleteRef& call) {
  const std::string phrase = ref_phrase(call.name, call.is_tag);
  const api::Role needed = call.is_tag ? api::Role::kAdmin : api::Role::kWrite;
  if (caller.role < needed) {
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
    const auto revision = store.history.ref(call.name, kind_of(call.is_tag));
    if (!revision) {
      throw Error(Code::kNotFound, "there is no " + phrase, "", {Reason::kNoSuchRef});
    }
    if (!call.is_tag && !call.force) {
      check_merged_elsewhere(store, call.name, *revision);
    }
    store.database.run("DELETE FROM refs WHERE name = ? AND kind = ?", call.name,
                       kind_of(call.is_tag));
    if (call.is_tag) {
      store.history.set_annotations(call.name, {});
    }
    reply.revision = *revision;
  });
  caller.audit(call.is_tag ? "tag-deleted" : "branch-deleted",
               fmt::format("{} at revision {}", call.name, reply.revision));
  return reply;
}

api::Done exempt_branch(const Caller& caller, api::ExemptBranch& call) {
  caller.collection().write([&](Store& store) {
    store.history.head(call.name);
    store.database.run("UPDATE refs SET exempt = ? WHERE name = ? AND kind = ?", call.exempt,
                       call.name, RefKind::kBranch);
  });
  caller.audit(call.exempt ? "branch-exempted" : "branch-unexempted", call.name);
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
  service.add(create_ref);
  service.add(delete_ref);
  service.add(exempt_branch);
  service.add(merge_bases);
  service.add(list_file_versions);
}

}  // namespace flr::server
