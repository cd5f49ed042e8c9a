#include "flr-server/accounts/rights.h"

namespace flr::server {

api::Role Rights::role_of(const std::optional<User>& user, const std::string& collection) {
  if (user && user->admin) {
    return api::Role::kAdmin;
  }
  if (user) {
    const auto granted = file_.take()->number(
        "SELECT role FROM roles WHERE collection = ? AND user = ?", collection, user->number);
    if (granted) {
      return static_cast<api::Role>(*granted);
    }
  }
  return is_public(collection) ? api::Role::kRead : api::Role::kNone;
}

bool Rights::is_public(const std::string& collection) {
  return file_.take()
      ->number("SELECT 1 FROM public_collections WHERE collection = ?", collection)
      .has_value();
}

void Rights::reset(const std::string& collection, bool is_public) {
  const auto turn = file_.take();
  sqlite::Transaction transaction(turn.database);
  turn->run("DELETE FROM roles WHERE collection = ?", collection);
  turn->run("DELETE FROM public_collections WHERE collection = ?", collection);
  if (is_public) {
    turn->run("INSERT INTO public_collections VALUES (?)", collection);
  }
  transaction.commit();
}

}  // namespace flr::server
