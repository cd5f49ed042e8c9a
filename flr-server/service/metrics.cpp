#include "flr-server/service/metrics.h"

#include <fmt/format.h>

#include "flr-server/service/site.h"
#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

// Writes one metric's heading, and then its samples. No label here needs escaping.
class Family {
 public:
  Family(std::string& text, std::string_view name, std::string_view type, std::string_view help)
      : text_(text), name_(name) {
    text_ += fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
  }

  void add(auto value, const std::string& labels = "", std::string_view suffix = "") const {
    text_ +=
        fmt::format("{}{}{} {}\n", name_, suffix, labels.empty() ? "" : '{' + labels + '}', value);
  }

 private:
  std::string& text_;
  const std::string_view name_;
};

std::string label(std::string_view name, std::string_view value) {
  return fmt::format(R"({}="{}")", name, value);
}

void add_collections(std::string& text, Site& site) {
  std::string quotas;
  std::string lags;
  const Family stored(text, "flr_collection_stored_bytes", "gauge",
                      "The room that a collection takes.");
  const Family quota(quotas, "flr_collection_quota_bytes", "gauge", "Its quota, if it has one.");
  const Family lag(lags, "flr_index_lag_revisions", "gauge",
                   "Its revisions whose comments are not indexed yet.");
  std::uint64_t unreadable = 0;
  std::int64_t backlog = 0;
  for (const Collections::Entry& entry : site.collections.entries()) {
    const std::string labels = label("collection", entry->name);
    backlog += site.collections.open(entry->name).backlog;
    try {
      const Collection::Summary summary = site.collections.open(entry->name).summary();
      stored.add(summary.stored_bytes, labels);
      if (entry->quota != 0) {
        quota.add(entry->quota, labels);
      }
      // An index that has not been opened since the start is woken, for the next time.
      if (const auto indexed = site.comments.of(entry->name).indexed()) {
        lag.add(summary.revisions - std::min(*indexed, summary.revisions), labels);
      } else if (entry->erase_at == 0) {
        site.comments.of(entry->name).wake();
      }
    } catch (const Error&) {
      ++unreadable;
    }
  }
  text += quotas + lags;
  Family(text, "flr_pack_backlog_bytes", "gauge", "Uploads that wait to be packed.").add(backlog);
  Family(text, "flr_collections_unreadable", "gauge", "Collections whose file cannot be read.")
      .add(unreadable);
}

void add_data_folder(std::string& text, const Site& site) {
  const std::filesystem::space_info disk = std::filesystem::space(site.paths.collections());
  Family(text, "flr_disk_free_bytes", "gauge", "Free room on the disk of the data folder.")
      .add(disk.available);
  Family(text, "flr_disk_size_bytes", "gauge", "The size of that disk.").add(disk.capacity);
  Family(text, "flr_read_only", "gauge", "1 while the server runs with --read-only.")
      .add(site.settings.is_read_only ? 1 : 0);

  const std::optional<std::int64_t> began = site.paths.time_of_last_backup();
  const std::string age = began ? std::to_string(now_seconds() - *began) : "+Inf";
  Family(text, "flr_last_backup_age_seconds", "gauge",
         "Since the last sound backup began. Infinite if there was none.")
      .add(age);
}

}  // namespace

void Metrics::count_call(std::string_view method, std::chrono::duration<double> time,
                         std::optional<Code> failure) {
  const std::lock_guard lock(mutex_);
  Calls& calls = by_method_[method];
  ++calls.count;
  calls.seconds += time.count();
  for (std::size_t i = 0; i < kBucketSeconds.size(); ++i) {
    calls.within.at(i) += time.count() <= kBucketSeconds.at(i) ? 1 : 0;
  }
  if (failure) {
    ++calls.failures[*failure];
  }
}

void Metrics::set_load_reader(ReadLoad read_load) {
  const std::lock_guard lock(mutex_);
  read_load_ = std::move(read_load);
}

void Metrics::add_calls(std::string& text) {
  std::string failures;
  std::string times;
  const Family count(text, "flr_calls_total", "counter", "Calls that have ended.");
  const Family failed(failures, "flr_call_errors_total", "counter",
                      "Those that ended in an error, by its code.");
  const Family time(times, "flr_call_duration_seconds", "histogram",
                    "How long they ran, without their wait in the queue.");
  const std::lock_guard lock(mutex_);
  for (const auto& [method, calls] : by_method_) {
    const std::string labels = label("method", method);
    count.add(calls.count, labels);
    for (const auto& [code, errors] : calls.failures) {
      failed.add(errors, labels + ',' + label("code", name_of(code)));
    }
    for (std::size_t i = 0; i < kBucketSeconds.size(); ++i) {
      time.add(calls.within.at(i), labels + ',' + label("le", fmt::to_string(kBucketSeconds.at(i))),
               "_bucket");
    }
    time.add(calls.count, labels + ',' + label("le", "+Inf"), "_bucket");
    time.add(calls.seconds, labels, "_sum");
    time.add(calls.count, labels, "_count");
  }
  text += failures + times;
  const nymph::Dispatcher::Load load = read_load_ ? read_load_() : nymph::Dispatcher::Load();
  Family(text, "flr_calls_queued", "gauge", "Calls that wait for a worker.").add(load.queued);
  Family(text, "flr_calls_running", "gauge", "Calls that are running.").add(load.running);
}

std::string Metrics::text(Site& site) {
  std::string text;
  add_calls(text);
  add_collections(text, site);
  add_data_folder(text, site);
  return text;
}

}  // namespace flr::server
