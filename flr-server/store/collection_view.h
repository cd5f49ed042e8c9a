// A collection as one caller may see it. Each of its transactions has the caller's Lens, if
// anything is hidden from them. Handlers reach a collection in no other way.
// Threads: one at a time, for a view and all its copies. The collection must outlive them.
#pragma once

#include <functional>
#include <memory>

#include "flr-server/store/collection.h"

namespace flr::server {

// Throws the refusal of a change, unless `frozen` is kNo.
void require_not_frozen(api::Frozen frozen);

class CollectionView {
 public:
  // Without a sight, nothing is hidden.
  // NOLINTNEXTLINE(google-explicit-constructor): the server's own threads pass whole collections.
  CollectionView(Collection& collection, const std::shared_ptr<const Sight>& sight = nullptr,
                 api::Frozen frozen = api::Frozen::kNo);

  // Unless this is kNo, every write throws.
  [[nodiscard]] api::Frozen frozen() const { return frozen_; }
  // The same view, which takes writes even if the collection is archived.
  [[nodiscard]] CollectionView unarchived() const;

  // Null if nothing is hidden.
  [[nodiscard]] const Sight* sight() const { return lens_ ? &lens_->sight() : nullptr; }
  // The same view, with nothing hidden. Nothing that it reads or throws may reach the caller unless
  // it is known to be visible.
  [[nodiscard]] CollectionView unfiltered() const;

  // From Collection::summary(). It may be a hidden event's number.
  [[nodiscard]] std::uint64_t newest_event() const { return collection_->summary().newest_event; }

  [[nodiscard]] Storage& storage() const { return collection_->storage; }

  // These four are as in Collection.
  template <typename Work>
  auto read(Work work) const {
    return collection_->read(through_lens(work));
  }
  template <typename Work>
  auto write(Growth growth, Work work) const {
    require_not_frozen(frozen_);
    return collection_->write(growth, through_lens(work));
  }
  template <typename Work>
  auto write(Work work) const {
    return write(Growth::kSmall, std::move(work));
  }
  using StoreObjects = std::function<void(Collection&, const std::vector<PreparedObject>&)>;
  // Calls `store_them`, which must store the objects. From then on the caller may see them.
  void insert(const std::vector<PreparedObject>& objects, const StoreObjects& store_them) const;

  // For work that hidden files and locks must be able to refuse: it runs with nothing hidden. If it
  // is refused, it is tried again through the lens, and rolled back. That gives the error which
  // the caller may see. If there is none, this throws refused_over_hidden_files().
  // With `is_dry`, the work is always rolled back.
  void write_whole(const std::function<void(Store&)>& work, bool is_dry = false) const;

 private:
  template <typename Work>
  auto through_lens(Work& work) const {
    return [this, &work](Store& store) {
      const LensScope scope(store, lens_.get());
      return work(store);
    };
  }

  Collection* collection_;
  std::shared_ptr<Lens> lens_;
  api::Frozen frozen_;
};

// It names no file, and does not say what is wrong.
Error refused_over_hidden_files();

}  // namespace flr::server
