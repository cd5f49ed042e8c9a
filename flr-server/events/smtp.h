// Hands one mail to an SMTP server. Threads: any, after start_curl().
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>

#include "flr-server/events/mail_settings.h"

namespace flr::server {

struct Mail {
  std::string to;       // An address that is_mail_address() accepts.
  std::string subject;  // One line of printable ASCII.
  std::string body;     // UTF-8.
  std::string id;       // Letters, digits and dots. The same mail has the same id at every try.
};

struct MailFailure {
  // kMail and kNever concern only this mail. kServer would stop any other too.
  enum class Kind { kServer, kMail, kNever } kind;
  std::string cause;  // Safe to print.
};

// Returns nullopt once the server has accepted the mail.
std::optional<MailFailure> send_mail(const MailSettings& settings, const Mail& mail,
                                     const std::stop_token& stop);

}  // namespace flr::server
