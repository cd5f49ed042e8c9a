#include "lib/remote/remote.h"

#include "lib/api/account_calls.h"
#include "lib/base/text.h"

namespace flr::remote {

Remote::Remote(const nymph::Address& address, const nymph::ClientOptions& options)
    : address_(address),
      connections_(
          [this, options] {
            auto connection =
                std::make_unique<Connection>(Connection{nymph::Client(address_, options)});
            for (const auto& [name, handler] : callbacks_) {
              connection->client.on_callback(name, handler);
            }
            return connection;
          },
          [this](Connection& connection) {
            const auto idle_time = std::chrono::steady_clock::now() - connection.last_use;
            return connection.last_use > last_timeout_.load() &&
                   (!max_idle_time_ || idle_time < *max_idle_time_) &&
                   connection.client.is_usable();
          }) {}

nymph::Value Remote::call(std::string_view method, nymph::Value request) {
  return with_connection(
      [&](Connection& connection) { return call_on(connection, method, std::move(request)); });
}

void Remote::poll_for(std::chrono::milliseconds duration) {
  with_connection([duration](Connection& connection) {
    const auto end = std::chrono::steady_clock::now() + duration;
    while (std::chrono::steady_clock::now() < end) {
      connection.client.poll(duration);
    }
    return nymph::Value();
  });
}

nymph::Value Remote::with_connection(const std::function<nymph::Value(Connection&)>& work) {
  const auto server = [this] { return "the server at " + printable(address_.text()); };
  try {
    const auto connection = connections_.borrow();
    nymph::Value result = work(*connection);
    connection->last_use = std::chrono::steady_clock::now();
    return result;
  } catch (const nymph::NetworkError& error) {
    if (dynamic_cast<const nymph::Timeout*>(&error) != nullptr) {
      last_timeout_ = std::chrono::steady_clock::now();
    }
    throw Error(Code::kUnavailable, "cannot reach " + server(), error.what(),
                "check that flr-server is running at that address, then try again");
  } catch (const nymph::ProtocolError& error) {
    throw Error(Code::kUnavailable, "cannot understand " + server(), error.what(),
                "check that this is flr-server's port, and not the dashboard's");
  } catch (const nymph::Exception& error) {
    const std::string failure = server() + " refused a call";
    if (error.code() == nymph::kBusy) {
      throw Error(Code::kBusy, failure, error.what(), "try again in a moment");
    }
    if (error.code() == nymph::kNeedsTls) {
      throw Error(Code::kForbidden, failure, printable(error.what()),
                  "write the address with flrs://");
    }
    if (error.code() == nymph::kTooLarge) {
      throw Error(Code::kTooLarge, failure, error.what(), "ask for less at a time");
    }
    throw Error(Code::kFailed, failure, printable(error.what()),
                "check that it is an flr-server, and no older than this program");
  }
}

nymph::Value Remote::call_on(Connection& connection, std::string_view method,
                             nymph::Value request) {
  const nymph::Value token = *request.as<nymph::Struct>().find("token");
  const bool has_token = !token.as<std::string>().empty();

  // A server takes large calls only from connections that have shown a token.
  if (has_token && !connection.trusted &&
      nymph::size_bound(request) > api::kMaxAnonymousBytes / 2) {
    nymph::Value greeting =
        call_on(connection, api::WhoAmI::kName, nymph::Struct{{"token", token}});
    api::throw_if_error(greeting);
  }

  nymph::Array arguments;
  arguments.push_back(std::move(request));
  nymph::Value result = connection.client.call(method, std::move(arguments));
  api::detail::expect_type(result, nymph::Type::kStruct);
  connection.trusted |= has_token && result.as<nymph::Struct>().find("error") == nullptr;
  return result;
}

}  // namespace flr::remote
