#include "flr-server/previews/previews.h"

#include <fmt/format.h>

#include "flr-server/log.h"
#include "lib/base/at_exit.h"
#include "lib/base/embedded.h"
#include "lib/base/text.h"
#include "lib/content/media.h"

namespace flr::server {
namespace {

constexpr std::size_t kMaxRunningPreviews = 2;
// Each waiting call holds one of the server's threads.
constexpr std::size_t kMaxWaitingCalls = 4;

const char* problem_in_words(SandboxEnd end) {
  switch (end) {
    case SandboxEnd::kTooSlow:
      return "Making a preview of this file takes too long.";
    case SandboxEnd::kTooLarge:
      return "The preview of this file is too large to show.";
    case SandboxEnd::kNotInstalled:
      return "The server cannot run the program that makes this preview. Its log tells the admin "
             "why.";
    default:
      return "No preview can be made of this file. It may be damaged, or too large.";
  }
}

}  // namespace

Previews::Previews(const DataPaths& paths)
    : folder_(paths.previews()), secret_folders_{std::filesystem::canonical(paths.root())} {
  cache_.emplace(folder_, settings_.cache_bytes);
}

void Previews::configure(PreviewSettings settings, const std::filesystem::path& pack_folder) {
  settings_ = std::move(settings);
  cache_.emplace(folder_, settings_.cache_bytes);
  const auto packs = std::filesystem::weakly_canonical(secret_folders_[0] / pack_folder);
  if (!pack_folder.empty()) {
    // It comes first, since it may lie inside the data folder.
    secret_folders_.insert(secret_folders_.begin(), packs);
  }
}

std::optional<PreviewRecipe> Previews::recipe(const api::FileVersion& file, api::PreviewKind kind,
                                              std::string_view audience) const {
  // 1. The file goes through its converter, and the result through the maker of thumbnails.
  PreviewRecipe recipe;
  std::string format = format_of(file.path);
  if (const ConverterSettings* converter = settings_.converter_for(file.path)) {
    recipe.steps.push_back({converter->command, format, converter->makes});
    format = converter->makes;
    recipe.converts = true;
  }
  if (kind == api::PreviewKind::kThumbnail) {
    if (!media_of_format(format).has_thumbnail()) {
      return std::nullopt;
    }
    recipe.steps.push_back({std::string(embedded_files().at("conf/thumbnail.sh")), format,
                            std::string(api::kThumbnailFormat)});
  }
  if (recipe.steps.empty() || !file.entry.is_regular()) {
    return std::nullopt;
  }

  // 2. The key covers the scripts, so that a changed converter takes effect.
  Sha256 key;
  key.add(file.entry.id.bytes());
  key.add(fmt::format("{} {}", file.entry.size, audience));
  for (const SandboxStep& step : recipe.steps) {
    key.add(fmt::format("\n{} {} {}", step.input_format, step.output_format, step.script));
  }
  recipe.key = key.finish();
  return recipe;
}

std::vector<std::optional<std::string>> Previews::find(std::span<const std::string> keys) {
  return cache_->find(keys);
}

api::GetPreview::Reply Previews::get(const PreviewRecipe& recipe,
                                     const std::function<void(const File&)>& write_input) {
  const std::string& format = recipe.steps.back().output_format;
  if (std::optional<std::string> data = std::move(find({&recipe.key, 1})[0])) {
    return {.format = format, .data = std::move(*data)};
  }

  std::unique_lock lock(mutex_);
  std::erase_if(
      jobs_, [](const auto& job) { return job.second.result && job.second.expiry < Clock::now(); });
  ++waiting_;
  const AtExit counted([this] { --waiting_; });
  const auto deadline = Clock::now() + std::chrono::seconds(waiting_ <= kMaxWaitingCalls ? 1 : 0);
  do {
    auto job = jobs_.find(recipe.key);
    // Converters may be slow, so one place is always left to plain thumbnails.
    const bool has_room = running_ < kMaxRunningPreviews && !(recipe.converts && is_converting_);
    if (job == jobs_.end() && has_room) {
      start(lock, recipe, write_input);
    } else if (job != jobs_.end() && job->second.result) {
      api::GetPreview::Reply reply = *job->second.result;
      if (reply.problem.empty()) {
        jobs_.erase(job);
      }
      return reply;
    }
  } while (changed_.wait_until(lock, deadline) == std::cv_status::no_timeout);
  return {.is_pending = true};
}

void Previews::start(std::unique_lock<std::mutex>& lock, const PreviewRecipe& recipe,
                     const std::function<void(const File&)>& write_input) {
  jobs_.try_emplace(recipe.key);
  ++running_;
  is_converting_ |= recipe.converts;
  try {
    Work next{recipe, File::temporary(), generation_};
    {
      lock.unlock();
      const AtExit relock([&lock] { lock.lock(); });
      write_input(next.input);
    }
    if (workers_.size() < running_) {
      workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }
    queue_.push_back(std::move(next));
    changed_.notify_all();
  } catch (...) {
    jobs_.erase(recipe.key);
    free_place_of(recipe);
    throw;
  }
}

void Previews::free_place_of(const PreviewRecipe& recipe) {
  --running_;
  is_converting_ &= !recipe.converts;
  changed_.notify_all();
}

api::GetPreview::Reply Previews::make(const PreviewRecipe& recipe, File input,
                                      const std::stop_token& stop) const {
  try {
    for (const SandboxStep& step : recipe.steps) {
      SandboxResult result = run_in_sandbox(step, input, settings_, secret_folders_, stop);
      if (result.end != SandboxEnd::kDone) {
        log_event(LogEvent::kPreviewFailed, {{"format", step.input_format},
                                             {"reason", name_of(result.end)},
                                             {"output", result.messages}});
        return {.problem = problem_in_words(result.end)};
      }
      input = std::move(result.output);
    }
    return {.format = recipe.steps.back().output_format, .data = input.read_all(kMaxPreviewBytes)};
  } catch (const std::exception& exception) {
    log_event(LogEvent::kPreviewFailed, {{"output", as_error(exception).summary()}});
    return {.problem = problem_in_words(SandboxEnd::kNotInstalled)};
  }
}

void Previews::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return !queue_.empty(); })) {
    Work next = std::move(queue_.front());
    queue_.pop_front();
    lock.unlock();
    api::GetPreview::Reply result = make(next.recipe, std::move(next.input), stop);
    lock.lock();

    const bool is_made = result.problem.empty();
    if (is_made && next.generation == generation_) {
      const DiskCache::Item item{next.recipe.key, result.data};
      cache_->add({&item, 1});
    }
    jobs_[next.recipe.key] = {std::move(result),
                              Clock::now() + std::chrono::seconds(is_made ? 2 : 300)};
    free_place_of(next.recipe);
  }
}

void Previews::forget_all() {
  const std::lock_guard lock(mutex_);
  ++generation_;
  cache_->clear();
}

}  // namespace flr::server
