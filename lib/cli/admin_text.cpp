#include "lib/cli/admin_text.h"

#include <fmt/core.h>

#include "lib/base/text.h"
#include "lib/json/json.h"
#include "lib/os/clock.h"

namespace flr::cli {

api::CreateToken token_request(const Arguments& arguments, const std::string& user) {
  api::CreateToken request{user, arguments.value("label").value_or("")};
  if (arguments.has("collection")) {
    // An unset variable of the shell must not give a token for every collection.
    request.limit.collection = arguments.required("collection");
    if (request.limit.collection.empty()) {
      throw Error(Code::kUsage, "--collection names no collection");
    }
  }
  if (const auto role = arguments.value("role")) {
    request.limit.role = parse_name<api::TokenRole>(*role);
  }
  if (const auto text = arguments.value("expires")) {
    request.lifetime = parse_duration(*text).value_or(0);
    if (request.lifetime == 0) {
      throw Error(Code::kUsage, quote(*text) + " is not a length of time", "",
                  "write it as 90s, 45m, 12h or 30d");
    }
  }
  return request;
}

api::Invite invitation_request(const Arguments& arguments) {
  for (const char* option : {"admin", "full-name", "email"}) {
    static_cast<void>(arguments.one_of("again", option));
  }
  return {.user = arguments.word(0),
          .admin = arguments.has("admin"),
          .full_name = arguments.value("full-name").value_or(""),
          .email = arguments.value("email").value_or(""),
          .again = arguments.has("again"),
          .lifetime = token_request(arguments, "").lifetime};
}

std::string invitation_text(const api::Invite& request, const api::Invite::Reply& made,
                            std::string_view server) {
  return fmt::format(
      "Send this to {} alone. With it, they can choose a password once, until {}.\n{}  flr login "
      "{} --invitation {}\n",
      printable(request.user), local_time(made.expires),
      made.link.empty() ? "" : fmt::format("  {}\nor in a terminal:\n", printable(made.link)),
      server, printable(made.code));
}

api::RevokeToken revocation(const Arguments& arguments) {
  const auto number = parse_number(arguments.word(0));
  if (!number) {
    // What was typed is not repeated, since it may be the token itself.
    throw Error(Code::kUsage, "a token is revoked by its number", "",
                "'token list' shows the numbers");
  }
  return {*number};
}

std::string profile_text(const api::UserInfo& user) {
  const std::string address = user.email.empty() ? "" : fmt::format(" <{}>", user.email);
  return printable(trim(user.full_name + address));
}

std::string token_listing(const Arguments& arguments, const std::vector<api::TokenInfo>& tokens) {
  if (arguments.has("json")) {
    return to_json(json_of(tokens)) + '\n';
  }
  std::string text;
  for (const api::TokenInfo& token : tokens) {
    text += fmt::format("{:4}  {:12} made {}, expires {:16}  {}\n", token.number,
                        printable(token.user), local_time(token.created),
                        token.expires == 0 ? "never" : local_time(token.expires),
                        printable(trim(token.label + api::limit_in_words(token.limit))));
  }
  return text;
}

std::string audit_listing(const Arguments& arguments,
                          const std::function<api::Audit::Reply(const api::Audit&)>& read_page) {
  const bool as_json = arguments.has("json");
  std::string text;
  api::Audit page{.limit = arguments.number("limit", 1, UINT32_MAX).value_or(UINT32_MAX)};
  while (page.limit > 0) {
    const std::vector<api::AuditEntry> entries = read_page(page).entries;
    for (const api::AuditEntry& entry : entries) {
      if (as_json) {
        text += (text.empty() ? "" : ",") + to_json(json_of(entry));
        continue;
      }
      const std::string where = entry.collection.empty() ? "" : printable(entry.collection) + ": ";
      text += fmt::format("{}  {:12} {:15} {:18} {}{}\n", rfc3339(entry.time),
                          printable(entry.user), printable(entry.address), printable(entry.event),
                          where, printable(entry.detail));
    }
    page = entries.empty() ? api::Audit()
                           : api::Audit{entries.back().number, page.limit - entries.size()};
  }
  return as_json ? '[' + text + "]\n" : text;
}

}  // namespace flr::cli
