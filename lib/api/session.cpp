#include "lib/api/session.h"

namespace flr::api {

Value Session::send(std::string_view method, Value request) const {
  auto& fields = request.as<nymph::Struct>();
  fields.set("token", envelope_.token);
  fields.set("collection", envelope_.collection);
  Value result = link_->call(method, std::move(request));
  throw_if_error(result);
  return result;
}

}  // namespace flr::api
