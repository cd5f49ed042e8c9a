// The environment, and other programs: the user's editor and pager, and those whose output we read.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>
#include "lib/base/file.h"

namespace flr::client {

// Nothing if it is unset or empty.
std::optional<std::string> environment(const char* name);

// Where this user's logins are kept.
std::filesystem::path settings_folder();

// Runs `editor`, a shell command, on the file. The file's name never passes through the shell's
// parser. Returns whether the editor succeeded.
bool run_editor(const std::string& editor, const std::filesystem::path& file);

// Starts `pager`, a shell command. Null if that fails.
std::FILE* open_pager(const std::string& pager);
// Waits for the user to leave it.
void close_pager(std::FILE* pager);

bool is_terminal(std::FILE* stream);

std::string host_name();

// Differs each time that the machine starts.
std::string boot_id();

// A program from PATH whose standard output we read. No shell sees its words.
class PipedProgram {
 public:
  explicit PipedProgram(const std::vector<std::string>& words, std::string_view input = "");
  PipedProgram(PipedProgram&& other) noexcept
      : output_(std::move(other.output_)), id_(std::exchange(other.id_, 0)) {}
  ~PipedProgram() { wait(); }

  [[nodiscard]] const File& output() const { return output_; }
  // Stops reading. Returns whether it succeeded.
  bool wait();

 private:
  File output_;
  pid_t id_ = 0;
};

}  // namespace flr::client
