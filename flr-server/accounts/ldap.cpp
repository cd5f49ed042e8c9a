#include "flr-server/accounts/ldap.h"

#include <fmt/format.h>
#include <ldap.h>

#include <algorithm>

#include "lib/base/error.h"
#include "lib/base/text.h"

namespace flr::server {
namespace {

constexpr timeval kLdapTimeout{.tv_sec = 5};

berval as_berval(const std::string& text) {
  return {text.size(), const_cast<char*>(text.data())};
}

// So that a name stays text inside a filter.
std::string filter_value(const std::string& text) {
  berval plain = as_berval(text);
  berval escaped{};
  if (ldap_bv2escaped_filter_value(&plain, &escaped) != 0) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<char, decltype(&ber_memfree)> owned(escaped.bv_val, ber_memfree);
  return {escaped.bv_val, escaped.bv_len};
}

std::string first_of(const std::vector<std::string>& values) {
  return values.empty() ? "" : values.front();
}

}  // namespace

void LdapConnection::check(int status, const char* step) const {
  if (status == LDAP_SUCCESS) {
    return;
  }
  char* text = nullptr;
  if (handle_) {
    ldap_get_option(handle_.get(), LDAP_OPT_DIAGNOSTIC_MESSAGE, &text);
  }
  const std::unique_ptr<char, decltype(&ldap_memfree)> detail(text, ldap_memfree);
  throw Error(Code::kBusy, "cannot use the LDAP directory",
              printable(fmt::format("{} failed: {}{}{}", step, ldap_err2string(status),
                                    detail ? "; " : "", detail ? text : "")),
              "try again later; the server's admin can check the directory, its certificate, and "
              "[LDAP] in config.ini");
}

LdapConnection::LdapConnection(const LdapSettings& settings) : settings_(settings) {
  LDAP* handle = nullptr;
  check(ldap_initialize(&handle, settings.url.c_str()), "reading its address");
  handle_.reset(handle, [](LDAP* open) { ldap_unbind_ext(open, nullptr, nullptr); });

  const auto set = [&](int option, const void* value) {
    check(ldap_set_option(handle, option, value), "setting up TLS");
  };
  const int version = LDAP_VERSION3;
  const int demand = LDAP_OPT_X_TLS_HARD;
  const int as_client = 0;
  set(LDAP_OPT_PROTOCOL_VERSION, &version);
  // Active Directory refers to other servers, which must not be sent the password.
  set(LDAP_OPT_REFERRALS, LDAP_OPT_OFF);
  set(LDAP_OPT_NETWORK_TIMEOUT, &kLdapTimeout);
  set(LDAP_OPT_TIMEOUT, &kLdapTimeout);
  // Only then does the network's timeout cover the handshake of TLS.
  set(LDAP_OPT_CONNECT_ASYNC, LDAP_OPT_ON);
  set(LDAP_OPT_X_TLS_REQUIRE_CERT, &demand);
  set(LDAP_OPT_X_TLS_CACERTFILE,
      settings.ca.empty() ? "/etc/ssl/certs/ca-certificates.crt" : settings.ca.c_str());
  set(LDAP_OPT_X_TLS_NEWCTX, &as_client);

  if (!settings.url.starts_with("ldaps:")) {
    check(ldap_start_tls_s(handle, nullptr, nullptr), "starting TLS");
  }
  check(bind(settings.user, settings.password), "connecting");
}

int LdapConnection::bind(const std::string& dn, const std::string& password) {
  berval secret = as_berval(password);
  return ldap_sasl_bind_s(handle_.get(), dn.c_str(), LDAP_SASL_SIMPLE, &secret, nullptr, nullptr,
                          nullptr);
}

std::vector<LdapConnection::Found> LdapConnection::search(const std::string& base,
                                                          const std::string& filter,
                                                          std::vector<std::string> attributes) {
  std::vector<char*> names(attributes.size() + 1);
  std::ranges::transform(attributes, names.begin(), [](std::string& name) { return name.data(); });
  timeval timeout = kLdapTimeout;
  LDAPMessage* message = nullptr;
  LDAP* const handle = handle_.get();
  const int status =
      ldap_search_ext_s(handle, base.c_str(), LDAP_SCOPE_SUBTREE, filter.c_str(), names.data(), 0,
                        nullptr, nullptr, &timeout, LDAP_NO_LIMIT, &message);
  const std::unique_ptr<LDAPMessage, decltype(&ldap_msgfree)> owned(message, ldap_msgfree);
  // An answer that was cut short is a failure too, since it could lack a group that hides a folder.
  check(status, "a search");

  std::vector<Found> found;
  for (auto* entry = ldap_first_entry(handle, message); entry != nullptr;
       entry = ldap_next_entry(handle, entry)) {
    const std::unique_ptr<char, decltype(&ldap_memfree)> dn(ldap_get_dn(handle, entry),
                                                            ldap_memfree);
    Found& added = found.emplace_back(Found{dn ? dn.get() : ""});
    for (const std::string& attribute : attributes) {
      const std::unique_ptr<berval*, decltype(&ldap_value_free_len)> values(
          ldap_get_values_len(handle, entry, attribute.c_str()), ldap_value_free_len);
      std::vector<std::string>& texts = added.values.emplace_back();
      for (const berval* value : std::span(values.get(), ldap_count_values_len(values.get()))) {
        texts.emplace_back(value->bv_val, value->bv_len);
      }
    }
  }
  return found;
}

std::optional<LdapPerson> LdapConnection::find(const std::string& name) {
  const std::string& attribute = settings_.name_attribute;
  const std::vector<Found> found = search(
      settings_.base, fmt::format("(&({}={}){})", attribute, filter_value(name), settings_.filter),
      {attribute, "displayName", "cn", "mail"});
  if (found.size() != 1) {
    return std::nullopt;
  }
  // A directory also overlooks blanks, so its match alone would give one person many names.
  const std::vector<std::vector<std::string>>& values = found[0].values;
  const auto is_name = [&](const std::string& value) {
    return ascii_lower(composed(value)) == ascii_lower(composed(name));
  };
  const auto spelled = std::ranges::find_if(values[0], is_name);
  if (spelled == values[0].end()) {
    return std::nullopt;
  }
  LdapPerson person{found[0].dn, *spelled, first_of(values[values[1].empty() ? 2 : 1]),
                    first_of(values[3])};
  if (!settings_.group_base.empty()) {
    const std::string filter = fmt::format("(|(member={0})(uniqueMember={0})(memberUid={1}))",
                                           filter_value(person.dn), filter_value(person.name));
    for (const Found& group : search(settings_.group_base, filter, {"cn"})) {
      person.groups.push_back(first_of(group.values[0]));
    }
  }
  return person;
}

bool LdapConnection::accepts_password(const LdapPerson& person, const std::string& password) {
  // With an empty password, a bind is anonymous, and succeeds.
  const int status =
      password.empty() || person.dn.empty() ? LDAP_INVALID_CREDENTIALS : bind(person.dn, password);
  if (status == LDAP_INVALID_CREDENTIALS) {
    return false;
  }
  check(status, "checking the password");
  return true;
}

}  // namespace flr::server
