#include "flr-server/service/original_methods.h"

#include <fmt/core.h>

#include <algorithm>

#include "flr-server/log.h"
#include "flr-server/service/peer_state.h"
#include "lib/api/account_calls.h"
#include "lib/api/branch_calls.h"
#include "lib/base/bytes.h"
#include "lib/base/text.h"
#include "lib/cli/hints.h"
#include "lib/content/path.h"
#include "lib/nymph/errors.h"
#include "lib/os/clock.h"
#include "lib/remote/fetching.h"
#include "lib/remote/reading.h"
#include "lib/remote/sending.h"

namespace flr::server {
namespace {

using nymph::Array;

// One call of an original method, with the login that its connection has.
class OriginalCall : public remote::Link {
 public:
  OriginalCall(const Service& service, Tokens& tokens, nymph::Peer& peer, Array& arguments)
      : tokens(tokens), peer(peer), arguments(arguments), service_(service) {}

  api::Value call(std::string_view method, api::Value request) override {
    return service_.handle(peer, method, request);
  }

  remote::Session session(const std::string& collection) {
    if (own_token) {
      return {*this, {*own_token, collection}};
    }
    const std::lock_guard lock(peer.state_mutex);
    const auto& token = PeerState::of(peer).token;
    if (!token) {
      throw Error(Code::kUnauthenticated, "you are not logged in", "", "call authenticate first");
    }
    return {*this, {*token, collection}};
  }

  std::string& text(std::size_t index) { return arguments[index].as<std::string>(); }

  Tokens& tokens;
  nymph::Peer& peer;
  Array& arguments;
  std::optional<std::string> own_token;  // If set, it is used instead of the connection's login.

 private:
  const Service& service_;
};

// The file that the first two arguments name, at the head of the default branch.
struct NamedFile {
  explicit NamedFile(OriginalCall& call)
      : session(call.session(call.text(0))),
        path(call.text(1).substr(call.text(1).starts_with('/') ? 1 : 0)),
        head(session.call(api::Resolve{})) {
    for (const Change& change : remote::compare_all(session, 0, head.revision.number, {path})) {
      if (change.path == path) {
        entry = change.after;
      }
    }
  }

  // Oldest first, through renames.
  [[nodiscard]] std::vector<api::Version> versions() const {
    std::map<std::uint64_t, api::Version> found;
    std::vector<api::Version> wanted;
    if (entry) {
      wanted.push_back({head.revision.number, path});
    }
    while (!wanted.empty()) {
      const api::Version next = wanted.back();
      for (const auto& info : session.call(api::FileVersions{next.revision, next.path}).versions) {
        found.emplace(info.version.revision, info.version);
        wanted.insert(wanted.end(), info.previous.begin(), info.previous.end());
      }
      std::erase_if(wanted, [&](const api::Version& version) {
        return version.revision == next.revision || found.contains(version.revision);
      });
    }
    std::vector<api::Version> all;
    all.reserve(found.size());
    for (auto& [number, version] : found) {
      all.push_back(std::move(version));
    }
    return all;
  }

  const remote::Session session;
  const std::string path;
  const api::Resolve::Reply head;
  std::optional<Entry> entry;
};

api::Value authenticate(OriginalCall& call) {
  // The token is revoked when the connection closes, so it expires only if the server is killed
  // first.
  constexpr std::uint64_t kLifetime = 30 * 24 * 60 * 60;
  const auto revoke = [&tokens = call.tokens](const std::string* token) {
    const std::unique_ptr<const std::string> owned(token);
    try {
      tokens.revoke(*token);
    } catch (const Error& error) {
      log_event(LogEvent::kLogoutFailed, {{"error", error.cause()}});
    }
  };
  std::shared_ptr<const std::string> token;
  try {
    const api::Login login{call.text(0), call.text(1), "authenticate()", kLifetime};
    token.reset(new std::string(remote::Session(call, {}).call(login).token), revoke);
    call.peer.trust();
  } catch (const Error& error) {
    if (error.code() != Code::kUnauthenticated) {
      throw;
    }
  }
  const std::lock_guard lock(call.peer.state_mutex);
  PeerState::of(call.peer).token = token;
  return token != nullptr;
}

api::Value collection_names(OriginalCall& call) {
  Array names;
  for (api::CollectionInfo& info : call.session("").call(api::ListCollections{}).collections) {
    names.emplace_back(std::move(info.name));
  }
  return names;
}

api::Value collection_paths(OriginalCall& call) {
  const remote::Session session = call.session(call.text(0));
  Array paths;
  for (Change& file :
       remote::compare_all(session, 0, session.call(api::Resolve{}).revision.number)) {
    paths.emplace_back(std::move(file.path));
  }
  return paths;
}

api::Value file_revisions(OriginalCall& call) {
  constexpr std::uint64_t kMicroseconds = 1'000'000;
  const NamedFile file(call);
  Array rows;
  for (const api::Version& version : file.versions()) {
    const api::Revision revision =
        file.session.call(api::Resolve{std::to_string(version.revision)}).revision;
    rows.emplace_back(Array{base_name(version.path), revision.author.time * kMicroseconds,
                            revision.author.name, revision.message});
  }
  return rows;
}

api::Value file_contents(OriginalCall& call) {
  constexpr std::uint64_t kMaxBytes = 31 << 20;
  const NamedFile file(call);
  std::optional<api::Version> version;
  if (call.arguments[3].as<bool>()) {
    version = file.entry ? std::optional(api::Version{0, file.path, *file.entry}) : std::nullopt;
  } else if (const auto all = file.versions(); call.arguments[2].as<std::uint32_t>() < all.size()) {
    version = all[call.arguments[2].as<std::uint32_t>()];
  }
  if (!version) {
    return Array{"", ""};
  }
  if (version->entry.size > kMaxBytes) {
    throw Error(Code::kTooLarge, quote(file.path) + " does not fit one reply",
                "it is larger than " + human_bytes(kMaxBytes), "fetch it with flr");
  }
  Array result{base_name(version->path)};
  result.emplace_back(remote::read_file(file.session, version->entry));
  return result;
}

api::Value check_out(OriginalCall& call) {
  const NamedFile file(call);
  file.session.call(api::Lock{file.head.branch, {{file.path, file.entry}}});
  return true;
}

api::Value check_in(OriginalCall& call) {
  const NamedFile file(call);
  Array& parts = call.arguments[2].as<Array>();
  const auto is_text = [](const api::Value& part) { return part.type() == nymph::Type::kString; };
  if (parts.size() != 3 || !std::ranges::all_of(parts, is_text)) {
    throw Error(Code::kInvalid, "the third argument is not three strings", "",
                "pass [filename, message, data]");
  }
  check_path(file.path);

  std::string_view rest = parts[2].as<std::string>();
  remote::Uploader uploader(file.session);
  const auto read = [&rest](std::span<char> into) {
    rest.remove_prefix(rest.copy(into.data(), into.size()));
  };
  const Piece piece = uploader.add_version(rest.size(), read, file.entry);
  uploader.finish();

  // A file that comes back unchanged only gives up its lock.
  const Mode mode = file.entry && file.entry->is_regular() ? file.entry->mode : Mode::kFile;
  const Entry entry{mode, piece.id, piece.size};
  // Checking in an unchanged file only releases its lock.
  if (entry == file.entry) {
    file.session.call(api::Unlock{{file.path}});
    return true;
  }
  file.session.call(api::Commit{.key = api::new_key(),
                                .branch = file.head.branch,
                                .message = parts[1].as<std::string>(),
                                .zone = local_zone(),
                                .changes = {{file.path, file.entry, entry}}});
  return true;
}

struct OriginalMethod {
  nymph::Signature signature;
  api::Value (*run)(OriginalCall&);
};

// In the order of their ids.
const std::vector<OriginalMethod>& original_methods() {
  using enum nymph::Type;
  static const std::vector<OriginalMethod> methods = {
      {{"authenticate", {kString, kString}, kBool}, authenticate},
      {{"collections", {}, kArray}, collection_names},
      {{"collection", {kString}, kArray}, collection_paths},
      {{"fileRevisions", {kString, kString}, kArray}, file_revisions},
      {{"fileContents", {kString, kString, kU32, kBool}, kArray}, file_contents},
      {{"checkout", {kString, kString}, kBool}, check_out},
      {{"checkin", {kString, kString, kArray}, kBool}, check_in}};
  return methods;
}

// Throws kInvalid unless there is such a method, and it takes these arguments.
const OriginalMethod& method_for(const std::string& name, const Array& arguments) {
  const auto has_name = [&](const OriginalMethod& method) { return method.signature.name == name; };
  const auto method = std::ranges::find_if(original_methods(), has_name);
  if (method == original_methods().end() || method->run == authenticate) {
    throw Error(Code::kInvalid, quote(name) + " cannot be called this way", "",
                "name one of the original methods after authenticate; flr.login replaces that");
  }
  try {
    nymph::check_arguments(method->signature, arguments);
  } catch (const nymph::Exception& error) {
    throw Error(Code::kInvalid, error.what(), "",
                "pass the arguments that the method itself takes");
  }
  return *method;
}

}  // namespace

void add_original_methods(nymph::Registry& registry, const Service& service, Tokens& tokens) {
  for (const OriginalMethod& method : original_methods()) {
    registry.add(method.signature, [&service, &tokens, &method](nymph::Peer& peer,
                                                                Array& arguments) {
      try {
        OriginalCall call(service, tokens, peer, arguments);
        return method.run(call);
      } catch (const Error& error) {
        throw nymph::Exception(http_status(error.code()), std::string(trim(cli::report(error))));
      }
    });
  }
}

api::Value call_original(const Service& service, const Caller& caller, api::Value& request) {
  auto& fields = request.as<nymph::Struct>();
  std::string name;
  Array arguments;
  if (api::Value* field = fields.find("method")) {
    api::decode(*field, name);
  }
  if (api::Value* field = fields.find("arguments")) {
    api::detail::expect_type(*field, nymph::Type::kArray);
    arguments = std::move(field->as<Array>());
  }

  OriginalCall call(service, caller.accounts().tokens, caller.peer, arguments);
  call.own_token = caller.envelope.token;
  nymph::Struct reply;
  reply.set("result", method_for(name, arguments).run(call));
  return reply;
}

}  // namespace flr::server
