#include "flr-server/store/collection_view.h"

namespace flr::server {
namespace {

// As opposed to a failure of the server, which says nothing about any file.
bool is_refusal(Code code) {
  return code != Code::kFailed && code != Code::kCorrupt && code != Code::kNoSpace &&
         code != Code::kBusy;
}

}  // namespace

void require_not_frozen(api::Frozen frozen) {
  if (frozen == api::Frozen::kArchived) {
    throw Error(Code::kForbidden, "this collection is archived", "it can only be read",
                "ask an admin of the server to unarchive it");
  }
  if (frozen == api::Frozen::kMaintenance) {
    throw Error(Code::kBusy, "the server takes no changes now", "it is read-only, for maintenance",
                "try again when that is over");
  }
}

CollectionView::CollectionView(Collection& collection, const std::shared_ptr<const Sight>& sight,
                               api::Frozen frozen)
    : collection_(&collection),
      lens_(sight ? std::make_shared<Lens>(sight, collection.sights.of(sight->key())) : nullptr),
      frozen_(frozen) {}

CollectionView CollectionView::unarchived() const {
  CollectionView open = *this;
  open.frozen_ = frozen_ == api::Frozen::kArchived ? api::Frozen::kNo : frozen_;
  return open;
}

CollectionView CollectionView::unfiltered() const {
  CollectionView whole = *this;
  whole.lens_.reset();
  return whole;
}

void CollectionView::insert(const std::vector<PreparedObject>& objects,
                            const StoreObjects& store_them) const {
  require_not_frozen(frozen_);
  store_them(*collection_, objects);
  if (lens_) {
    read([&](Store& store) {
      for (const PreparedObject& object : objects) {
        lens_->memory().objects.add_upload(store, object.whole.id);
      }
    });
  }
}

void CollectionView::write_whole(const std::function<void(Store&)>& work, bool is_dry) const {
  require_not_frozen(frozen_);
  try {
    if (is_dry) {
      collection_->dry_run(work);
    } else {
      collection_->write(work);
    }
  } catch (const Error& error) {
    if (!lens_ || !is_refusal(error.code())) {
      throw;
    }
    collection_->dry_run(through_lens(work));
    throw refused_over_hidden_files();
  }
}

Error refused_over_hidden_files() {
  return {Code::kForbidden, "that needs files which are hidden from you", "",
          "ask someone who sees the whole collection to do it"};
}

}  // namespace flr::server
