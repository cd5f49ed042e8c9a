// The API routes for collections as wholes, and for the room that they take.
#include <fmt/format.h>

#include "fcgi/api/api.h"
#include "lib/base/text.h"
#include "lib/json/json.h"

namespace flr::web {

Value post_collection(Visit& visit) {
  const std::string name(trim(visit.required("name")));
  visit.session_on(name).call(api::CreateCollection{visit.flag("public")});
  visit.confirm(fmt::format("Created the collection {}.", quote(name)));
  return Data{{"name", name}};
}

Value patch_collection(Visit& visit) {
  visit.call(api::SetPublic{visit.required_flag("public")});
  visit.confirm(visit.flag("public") ? "Anyone may now read this collection."
                                     : "Only those with a role may now read this collection.");
  return Data();
}

Value get_collection_states(Visit& visit) {
  return json_of(visit.call(api::ListCollectionStates{}).collections);
}

Value patch_collection_state(Visit& visit) {
  const remote::Session session = visit.session_on(visit.required("name"));
  api::EditCollection edit;
  if (visit.given("new_name")) {
    edit.name = visit.trimmed("new_name");
  }
  if (visit.given("archived")) {
    edit.archived = visit.required_flag("archived");
  }
  if (visit.given("quota")) {
    edit.quota = api::typed_quota(visit.field("quota"));
  }
  const bool sets_deleted = visit.given("deleted").has_value();
  const bool deleted = sets_deleted && visit.required_flag("deleted");
  api::CollectionState state = session.call(edit);
  if (sets_deleted && deleted != (state.erase_at != 0)) {
    const remote::Session renamed = session.in(edit.name.value_or(session.collection()));
    state =
        deleted ? renamed.call(api::DeleteCollection{}) : renamed.call(api::RestoreCollection{});
  }
  visit.confirm(fmt::format("Saved. {}: {}.", state.name, api::state_in_words(state)));
  return json_of(state);
}

Value erase_collection(Visit& visit) {
  visit.session_on(visit.required("name")).call(api::EraseCollection{});
  visit.confirm(fmt::format("Erased {}. Only backups still have it.", quote(visit.field("name"))));
  return Data();
}

Value get_usage(Visit& visit) {
  return json_of(visit.call(api::MeasureUsage{visit.path()}));
}

}  // namespace flr::web
