#include "flr-client/workcopy/originals_refill.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "flr-client/workcopy/tracked.h"
#include "lib/api/object_calls.h"
#include "lib/base/error.h"
#include "lib/base/progress.h"
#include "lib/content/chunker.h"
#include "lib/content/entry.h"
#include "lib/content/id.h"
#include "lib/content/path.h"
#include "lib/content/text_diff.h"
#include "lib/os/disk_file.h"
#include "lib/remote/fetching.h"
#include "lib/remote/session.h"

namespace flr::client {
namespace {

class Refill {
 public:
  explicit Refill(WorkingCopy& copy) : copy_(copy) {}

  void run() {
    const std::vector<FileState> files = copy_.index().rows(PathSet());
    std::vector<Entry> wanted;
    std::uint64_t total = 0;
    for (const FileState& file : files) {
      total += file.row.base && is_small(*file.row.base) ? file.row.base->size : 0;
    }
    Progress progress(copy_.observer(), "Keeping originals", total);
    for (const FileState& file : files) {
      const std::optional<Entry>& base = file.row.base;
      if (base && !(is_small(*base) && take_from_disk(file.path, *base))) {
        wanted.push_back(*base);
      }
      progress.advance(base && is_small(*base) ? base->size : 0);
    }
    flush();
    if (!wanted.empty()) {
      take_from_server(std::move(wanted));
    }
    flush();
    copy_.originals().note_filled();
  }

 private:
  static bool is_small(const Entry& entry) { return entry.size <= kSmallFileBytes; }

  // False if the file no longer holds its base, or another program does not let us read it.
  bool take_from_disk(const std::string& path, const Entry& base) {
    const std::optional<DiskFile> file = copy_.disk().examine(path);
    if (!file || !file->is_storable() || file->stamp.size != base.size) {
      return false;
    }
    std::string bytes;
    try {
      bytes = copy_.disk().read(path, file->mode);
    } catch (const Error& error) {
      return error.code() == Code::kBusy ? false : throw;
    }
    if (entry_for(base.mode, bytes) != base) {
      return false;
    }
    if (is_line_text(bytes)) {
      add(base.id, bytes);
    }
    return true;
  }

  void take_from_server(std::vector<Entry> wanted) {
    const remote::Session& session = copy_.server().session();
    std::vector<Id> ids(wanted.size());
    std::ranges::transform(wanted, ids.begin(), &Entry::id);
    const std::unordered_set<Id> gone = remote::find_gone(session, ids);
    std::erase_if(wanted, [&](const Entry& entry) { return gone.contains(entry.id); });
    for (const auto& [id, list] : remote::fetch_lists(session, wanted)) {
      add(id, list);
    }
    std::erase_if(
        ids, [&](const Id& id) { return gone.contains(id) || id.kind() != ObjectKind::kChunk; });
    remote::fetch_objects(session, ids, [this](api::Object& object, std::string_view bytes) {
      if (is_line_text(bytes)) {
        add(object.id, bytes);
      }
    });
  }

  void add(const Id& id, std::string_view bytes) {
    batch_.push_back(api::pack_object(id, bytes));
    if (batch_.size() == kBatch) {
      flush();
    }
  }

  void flush() { copy_.originals().add(std::exchange(batch_, {})); }

  static constexpr std::size_t kBatch = 256;
  WorkingCopy& copy_;
  std::vector<api::Object> batch_;
};

}  // namespace

void refill_originals(WorkingCopy& copy) {
  try {
    if (!copy.originals().is_filled()) {
      copy.write_if_alone([&] { Refill(copy).run(); });
    }
  } catch (const Error&) {
    return;
  }
}

}  // namespace flr::client
