// Runs a program that decodes users' files, where it can do no harm.
//
// Bubblewrap gives it no network, no other processes, and no files but the system's programs and a
// folder of its own in memory. Its time, its memory and its output are limited. Threads: any.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "flr-server/previews/preview_settings.h"
#include "lib/os/file.h"

namespace flr::server {

inline constexpr std::uint64_t kMaxPreviewBytes = 16 << 20;

struct SandboxStep {
  std::string script;  // For the shell. It reads the file $1, and writes the file $2.
  std::string input_format;
  std::string output_format;
};

FLR_NAMED_ENUM(SandboxEnd, kDone, kFailed, kTooSlow, kTooLarge, kNotInstalled)

struct SandboxResult {
  SandboxEnd end = SandboxEnd::kFailed;
  File output;
  std::string messages;  // The end of what the script printed.
};

// `secret_folders` stay out of reach even if they lie inside a folder that the program may read.
SandboxResult run_in_sandbox(const SandboxStep& step, const File& input,
                             const PreviewSettings& settings,
                             const std::vector<std::filesystem::path>& secret_folders,
                             const std::stop_token& stop);

}  // namespace flr::server
