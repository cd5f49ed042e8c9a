// Makes previews in sandboxes, two at a time, and keeps them in a cache on the disk.
//
// It knows nothing of rights. Its caller checks those for every request, before the cache is asked.
// Threads: any.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "flr-server/data_folder.h"
#include "flr-server/previews/sandbox.h"
#include "flr-server/storage/disk_cache.h"

namespace flr::server {

// What makes one preview.
struct PreviewRecipe {
  std::string key;  // Recipes with the same key give the same result.
  std::vector<SandboxStep> steps;
  bool converts = false;  // One of the steps is a converter.
};

class Previews {
 public:
  explicit Previews(const DataPaths& paths);
  // Call it before anything else. `pack_folder` may be empty.
  void configure(PreviewSettings settings, const std::filesystem::path& pack_folder);
  [[nodiscard]] const PreviewSettings& settings() const { return settings_; }

  // Returns nullopt if that kind of file has no such preview. Callers with another `audience` never
  // share a result, so that none can tell from the cache what the others have looked at.
  [[nodiscard]] std::optional<PreviewRecipe> recipe(const api::FileVersion& file,
                                                    api::PreviewKind kind,
                                                    std::string_view audience) const;

  std::vector<std::optional<std::string>> find(std::span<const std::string> keys);
  // Waits up to a second. `write_input` is called on this thread, if the preview has to be made.
  api::GetPreview::Reply get(const PreviewRecipe& recipe,
                             const std::function<void(const File&)>& write_input);

  // Removes every preview from the disk, also those that are being made.
  void forget_all();

 private:
  using Clock = std::chrono::steady_clock;

  // A finished job stays for a while, so that a file which fails is not tried again at once.
  struct Job {
    std::optional<api::GetPreview::Reply> result;
    Clock::time_point expiry;
  };
  struct Work {
    PreviewRecipe recipe;
    File input;
    std::uint64_t generation = 0;
  };

  [[nodiscard]] api::GetPreview::Reply make(const PreviewRecipe& recipe, File input,
                                            const std::stop_token& stop) const;
  void start(std::unique_lock<std::mutex>& lock, const PreviewRecipe& recipe,
             const std::function<void(const File&)>& write_input);
  void work(const std::stop_token& stop);
  void free_place_of(const PreviewRecipe& recipe);  // The caller holds the mutex.

  const std::filesystem::path folder_;
  std::vector<std::filesystem::path> secret_folders_;
  PreviewSettings settings_;
  std::optional<DiskCache> cache_;

  std::mutex mutex_;  // Guards all that follows.
  std::condition_variable_any changed_;
  std::size_t running_ = 0;
  bool is_converting_ = false;
  std::size_t waiting_ = 0;
  std::uint64_t generation_ = 0;     // Counts the calls of forget_all().
  std::map<std::string, Job> jobs_;  // By key.
  std::deque<Work> queue_;
  std::vector<std::jthread> workers_;  // Last, so that they stop first.
};

}  // namespace flr::server
