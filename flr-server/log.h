// The server's log: one line for each notable event, on standard error. Never pass it a secret.
// Threads: any.
#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "lib/base/named_enum.h"

namespace flr::server {

// Admins search the log for the names of these values. Every AuditEvent is logged too.
// clang-format off
FLR_NAMED_ENUM(LogEvent,
  kServing, kStopping, kDashboard, kRestarting, kCertificateReloaded, kReloadFailed,
  kCommit, kLock, kBranchCreated, kTagCreated, kCompacting, kObjectsChecked,
  kCallFailed, kLogoutFailed, kJobFailed, kIndexingFailed, kCheckpointFailed,
  kCollectionUnreadable,
  kDirectoryFailed, kHousekeepingFailed, kPackingFailed, kCacheFailed, kPreviewFailed, kOutput,
  kMqttConnected, kMqttFailed, kMqttRefused,
  kMailFailed, kWebhookFailed
)
// clang-format on

// Pairs of key and value.
using LogDetails = std::initializer_list<std::pair<std::string_view, std::string_view>>;

FLR_NAMED_ENUM(LogFormat, kText, kJson)

// Nothing is logged until this is called, so that admin commands stay quiet.
void start_logging(LogFormat format);

// Writes `TIME event key=value ...`, or a JSON object with those keys, `time` and `event`. Values
// are escaped, so they cannot forge a line.
void write_log_line(std::string_view event, LogDetails details);

// The same for a LogEvent or an AuditEvent. Use this one.
template <NamedEnum Event>
void log_event(Event event, LogDetails details = {}) {
  write_log_line(name_of(event), details);
}

}  // namespace flr::server
