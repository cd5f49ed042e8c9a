// Calls that have to be repeated until the server has finished something.
#pragma once

#include "lib/api/care_calls.h"
#include "lib/base/error.h"
#include "lib/base/observer.h"
#include "lib/base/progress.h"
#include "lib/remote/session.h"

namespace flr::remote {

// Repeats the call until the server's index of comments has reached the revision asked about.
template <typename Call>
typename Call::Reply when_indexed(const Session& session, const Call& request, Observer& observer) {
  for (Progress progress(observer);;) {
    try {
      return session.call(request);
    } catch (const Error& error) {
      if (error.code() != Code::kIndexing) {
        throw;
      }
      progress.report(error.what());
    }
  }
}

// Follows the pages of a call that has `offset`, and whose reply has `items` and `total`.
template <typename Call>
typename Call::Reply all_pages(const Session& session, Call request, Observer& observer) {
  auto whole = when_indexed(session, request, observer);
  while (request.offset < whole.items.size() && whole.items.size() < whole.total) {
    request.offset = whole.items.size();
    auto page = when_indexed(session, request, observer);
    whole.items.insert(whole.items.end(), page.items.begin(), page.items.end());
  }
  return whole;
}

// Starts a job in the server, and follows it to its end. Cancelling stops only the waiting.
template <typename Call>
api::JobReport run_job(const Session& session, Call request, Observer& observer) {
  request.key = api::new_key();
  for (Progress progress(observer);;) {
    api::JobReport report = session.call(request);
    if (report.finished) {
      return report;
    }
    progress.report(report.stage, report.done, report.total);
  }
}

}  // namespace flr::remote
