#include "lib/api/collection_calls.h"

#include "lib/base/text.h"
#include "lib/os/clock.h"

namespace flr::api {

std::string state_in_words(const CollectionState& state) {
  std::string words = human_bytes(state.stored_bytes);
  words += state.quota == 0 ? "" : " of " + human_bytes(state.quota);
  words +=
      state.quota != 0 && state.stored_bytes >= state.quota ? ", full: uploads are refused" : "";
  words += state.is_archived ? ", archived" : "";
  words += state.erase_at == 0
               ? ""
               : ", deleted: it can be restored until " + local_time(state.erase_at);
  return words;
}

std::string backup_in_words(std::optional<std::int64_t> last_backup) {
  return last_backup ? "The last backup began " + age(*last_backup) + '.'
                     : "No backup has been made yet.";
}

std::uint64_t typed_quota(std::string_view text) {
  text = trim(text);
  const std::optional<std::uint64_t> bytes = text.empty() || text == "none" ? 0 : parse_size(text);
  // Nobody means 500 bytes by 500.
  if (!bytes || *bytes > INT64_MAX || parse_number(text)) {
    throw Error(Code::kUsage, quote(text) + " is not a size", "",
                "write a whole number and M, G or T, as in 500G, or else none");
  }
  return *bytes;
}

}  // namespace flr::api
