#include "flr-server/store/collection_view.h"

namespace flr::server {
namespace {

// As opposed to a failure of the server, which says nothing about any file.
bool is_refusal(Code code) {
  return code != Code::kFailed && code != Code::kCorrupt && code != Code::kNoSpace &&
         code != Code::kBusy;
}

}  // namespace

CollectionView::CollectionView(Collection& collection, const std::shared_ptr<const Sight>& sight)
    : collection_(&collection),
      lens_(sight ? std::make_shared<Lens>(sight, collection.sights.of(sight->key())) : nullptr) {}

CollectionView CollectionView::unfiltered() const {
  CollectionView whole = *this;
  whole.lens_.reset();
  return whole;
}

void CollectionView::insert(const std::vector<PreparedObject>& objects) const {
  collection_->insert(objects);
  if (lens_) {
    read([&](Store& store) {
      for (const PreparedObject& object : objects) {
        lens_->memory().objects.add_upload(store, object.whole.id);
      }
    });
  }
}

void CollectionView::write_whole(const std::function<void(Store&)>& work, bool is_dry) const {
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
