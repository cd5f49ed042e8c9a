// Mails the items of every inbox to their users, from a thread of its own.
//
// An item is mailed if it is unread and under a day old, and if its user has an address and may
// still see what it is about. A mail that fails is tried again until then, also after a restart. So
// it may arrive twice, with the same Message-ID.
#pragma once

#include <map>
#include <thread>

#include "flr-server/events/smtp.h"
#include "flr-server/service/site.h"

namespace flr::server {

class Mailer {
 public:
  // Starts the thread, which runs until this is destroyed. With `dashboard_url`, mails have links.
  Mailer(Site& site, MailSettings settings, std::string dashboard_url);

 private:
  // A collection is read again only after a write to it, or to try a failed mail again.
  struct Look {
    std::optional<std::uint64_t> writes;
    std::int64_t pause = 0;  // In seconds, since the last failure. 0 if there was none.
    std::int64_t next_try = 0;
  };

  void run(const std::stop_token& stop);

  // Returns false if some mail should be tried again.
  bool send_all(const std::string& collection, const std::stop_token& stop);
  Mail mail_about(const std::string& collection, const api::UserInfo& user,
                  const api::InboxItem& item);
  void log_failure(const std::string& collection, const std::string& cause);

  Site& site_;
  const MailSettings settings_;
  const std::string dashboard_url_;
  std::map<std::string, Look> looks_;
  std::string last_failure_;
  std::jthread thread_;  // Last, so that it stops first.
};

}  // namespace flr::server
