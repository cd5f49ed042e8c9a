// What one user holds in all collections, and the API routes that take it from them when they
// leave.
#include <fmt/format.h>

#include "fcgi/api/api.h"
#include "lib/base/pages.h"
#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/remote/reading.h"

namespace flr::web {
namespace {

bool is_unreadable(const api::CollectionInfo& collection) {
  return collection.uuid.empty();
}

std::vector<api::LockInfo> locks_of(const remote::Session& session, const std::string& user) {
  std::vector<api::LockInfo> locks = remote::all_locks(session);
  std::erase_if(locks, [&](const api::LockInfo& lock) { return lock.user != user; });
  return locks;
}

std::vector<api::Review> reviews_of(const remote::Session& session, const std::string& user) {
  std::vector<api::Review> reviews;
  for (api::ListReviews call;;) {
    api::ListReviews::Reply page = session.call(call);
    for (api::Review& review : page.items) {
      if (review.author == user || std::ranges::count(review.reviewers, user) > 0) {
        reviews.push_back(std::move(review));
      }
    }
    call.offset += page.items.size();
    if (page.items.empty() || call.offset >= page.total) {
      return reviews;
    }
  }
}

// A lock that has changed hands since it was listed must stay, so each call names its holder and
// its time. Locks that were taken together share that time.
void break_locks(const remote::Session& session, const std::vector<api::LockInfo>& locks,
                 const std::string& reason) {
  std::map<std::int64_t, std::vector<std::string>> paths_by_time;
  for (const api::LockInfo& lock : locks) {
    paths_by_time[lock.created].push_back(lock.path);
  }
  for (const auto& [created, paths] : paths_by_time) {
    for (const auto page : pages_of(paths, api::kPageItems)) {
      session.call(api::Unlock{.paths = {page.begin(), page.end()},
                               .force = true,
                               .reason = reason,
                               .holder = locks.front().user,
                               .created = created});
    }
  }
}

}  // namespace

api::UserInfo requested_user(Visit& visit) {
  const std::string name = visit.field("name");
  for (api::UserInfo& user : visit.call(api::ListUsers{}).users) {
    if (ascii_lower(user.name) == ascii_lower(composed(name))) {
      return std::move(user);
    }
  }
  throw Error(Code::kNotFound, "there is no user " + quote(name), "", {Reason::kNoSuchUser});
}

std::vector<Belongings> belongings_of(Visit& visit, const std::string& user) {
  std::vector<Belongings> all;
  for (const api::CollectionInfo& collection : visit.call(api::ListCollections{}).collections) {
    if (is_unreadable(collection)) {
      all.push_back({.collection = collection.name, .is_unreadable = true});
      continue;
    }
    const remote::Session session = visit.session_on(collection.name);
    Belongings own{collection.name, locks_of(session, user),
                   session.call(api::ListShelves{}).shelves, reviews_of(session, user)};
    std::erase_if(own.shelves, [&](const api::ShelfInfo& shelf) { return shelf.user != user; });
    if (!own.locks.empty() || !own.shelves.empty() || !own.reviews.empty()) {
      all.push_back(std::move(own));
    }
  }
  return all;
}

Value get_user(Visit& visit) {
  const api::UserInfo user = requested_user(visit);
  Data json = json_of(user);
  json.set("tokens", json_of(visit.call(api::ListTokens{user.name}).tokens));
  json.set("collections", rows_of(belongings_of(visit, user.name), [](const Belongings& own) {
             return Data{{"name", own.collection},
                         {"unreadable", own.is_unreadable},
                         {"locks", json_of(own.locks)},
                         {"shelves", json_of(own.shelves)},
                         {"reviews", json_of(own.reviews)}};
           }));
  return json;
}

Value delete_locks_of_user(Visit& visit) {
  const std::string user = requested_user(visit).name;
  std::size_t count = 0;
  for (const api::CollectionInfo& collection : visit.call(api::ListCollections{}).collections) {
    if (!collection.is_archived && !is_unreadable(collection)) {
      const remote::Session session = visit.session_on(collection.name);
      const std::vector<api::LockInfo> locks = locks_of(session, user);
      break_locks(session, locks, visit.trimmed("reason"));
      count += locks.size();
    }
  }
  visit.confirm(fmt::format("Broke {} of {}. Any in archived or unreadable collections stay.",
                            count_of(count, "lock"), user));
  return Data();
}

Value delete_tokens_of_user(Visit& visit) {
  const std::string user = requested_user(visit).name;
  if (user == visit.account().user) {
    throw Error(Code::kInvalid, "that would end this login too", "",
                "revoke your own tokens one by one");
  }
  const std::vector<api::TokenInfo> tokens = visit.call(api::ListTokens{user}).tokens;
  for (const api::TokenInfo& token : tokens) {
    visit.call(api::RevokeToken{token.number});
  }
  visit.confirm(fmt::format("Revoked {} of {}.", count_of(tokens.size(), "token"), user));
  return Data();
}

Value delete_shelf(Visit& visit) {
  visit.call(api::DeleteShelf{visit.required("name")});
  visit.confirm(fmt::format("Deleted the shelf {}.", quote(visit.field("name"))));
  return Data();
}

}  // namespace flr::web
