// What the caller may see of those things that a Lens cannot leave out by their paths. Without a
// lens, everything is visible, and none of these functions reads anything to tell.
#pragma once

#include <string>
#include <vector>

#include "flr-server/store/store.h"
#include "lib/api/event_calls.h"

namespace flr::server {

// Whether `revision`, which touched the file or folder, changed something visible there.
bool is_visible_change(Store& store, std::uint64_t revision, std::string_view path);

// A review is visible unless all that it changes is hidden.
bool is_visible_review(Store& store, std::uint64_t number);
// Returns those of the reviews that are visible, in the same order.
std::vector<std::uint64_t> visible_reviews(Store& store, std::vector<std::uint64_t> numbers);
bool is_visible_discussion(Store& store, std::uint64_t number);
// Throws as if there were no such discussion, unless it is visible.
api::Discussion visible_discussion(Store& store, std::uint64_t number);
bool is_visible(Store& store, const api::InboxItem& item);
bool is_visible(Store& store, const api::Event& event);

// The shelves that have a visible change, or none at all. Only the visible changes are counted.
std::vector<api::ShelfInfo> visible_shelves(Store& store);

// Whether the caller may name this object; see visible_objects.h. Needs a read transaction. Throws
// kBusy if that takes too long to tell.
bool is_visible_object(Store& store, const Id& id);
// Throws as for an object that was never stored, unless is_visible_object().
void require_visible_object(Store& store, const Id& id);

}  // namespace flr::server
