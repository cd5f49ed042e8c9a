#include "flr-server/previews/sandbox.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "lib/base/text.h"
#include "lib/content/path.h"
#include "lib/os/posix/native.h"

namespace flr::server {
namespace {

using Words = std::vector<std::string>;

// The exit statuses of kWrapper, and of a shell that cannot run a program.
constexpr int kScriptFailed = 90;
constexpr int kOutputTooLarge = 91;
constexpr int kNotExecutable = 126;
constexpr int kNoSuchProgram = 127;

// Takes the script, the names of its two files, and the most bytes that it may write. Bubblewrap's
// own failures have the status 1, so the script's must get another.
constexpr const char* kWrapper = R"sh(
sh -c "$0" converter "$1" "$2" </dev/null >&2
status=$?
case $status in 126 | 127) exit $status ;; esac
[ $status = 0 ] && [ -s "$2" ] || exit 90
[ "$(wc -c <"$2")" -le "$3" ] || exit 91
cat "$2"
)sh";

void add_words(Words& words, std::initializer_list<std::string> more) {
  words.insert(words.end(), more);
}

void add_readable_folders(Words& words, const PreviewSettings& settings,
                          const std::vector<std::filesystem::path>& secret_folders) {
  // Of /etc, only what programs need to start. The rest may hold keys.
  Words folders = {"/usr",
                   "/bin",
                   "/lib",
                   "/lib64",
                   "/etc/fonts",
                   "/etc/alternatives",
                   "/etc/ImageMagick-6",
                   "/etc/libreoffice",
                   "/etc/ld.so.cache",
                   "/var/cache/fontconfig"};
  folders.insert(folders.end(), settings.folders.begin(), settings.folders.end());
  for (const std::string& folder : folders) {
    add_words(words, {"--ro-bind-try", folder, folder});
  }
  for (const std::filesystem::path& secret : secret_folders) {
    if (std::filesystem::exists(secret) &&
        std::ranges::any_of(folders, std::bind_front(is_within, secret.string()))) {
      add_words(words, {"--tmpfs", secret, "--remount-ro", secret});
    }
  }
}

Words sandbox_command(const SandboxStep& step, const PreviewSettings& settings,
                      const std::vector<std::filesystem::path>& secret_folders) {
  const std::string memory = std::to_string(settings.memory_bytes);
  const std::string input = "/tmp/input." + step.input_format;
  Words words = {"bwrap",         "--unshare-all", "--die-with-parent",
                 "--new-session", "--cap-drop",    "ALL"};
  add_words(words, {"--clearenv", "--setenv", "PATH", "/usr/bin:/usr/local/bin"});
  add_words(words, {"--setenv", "HOME", "/tmp", "--setenv", "LANG", "C.UTF-8"});
  add_words(words, {"--size", memory, "--tmpfs", "/tmp"});
  add_readable_folders(words, settings, secret_folders);
  add_words(words, {"--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"});
  add_words(words, {"--file", "0", input, "--chdir", "/tmp", "--remount-ro", "/"});
  // The limit on a file's size also bounds the messages, which go to a file of the server's.
  add_words(words, {"nice", "prlimit", "--core=0", "--data=" + memory, "--fsize=" + memory});
  add_words(words, {"sh", "-c", kWrapper, step.script, input, "/tmp/output." + step.output_format,
                    std::to_string(kMaxPreviewBytes)});
  return words;
}

// Returns 0 if it cannot be started. It inherits no other descriptor, and no blocked signal.
pid_t start_with_files(const Words& words, const std::array<const File*, 3>& files) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int target = 0;
  for (const File* file : files) {
    posix_spawn_file_actions_adddup2(&actions, descriptor_of(*file), target++);
  }
  posix_spawn_file_actions_addclosefrom_np(&actions, target);

  sigset_t signals;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  sigaddset(&signals, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  // The sandbox could read the environment of its first process, and the server's may hold secrets.
  std::array<char*, 1> no_environment{};
  pid_t id = 0;
  const int failure = posix_spawnp(&id, arguments[0], &actions, &attributes, arguments.data(),
                                   no_environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure == 0 ? id : 0;
}

SandboxEnd wait_or_kill(pid_t id, std::chrono::seconds time, const std::stop_token& stop) {
  const auto deadline = std::chrono::steady_clock::now() + time;
  int status = 0;
  while (waitpid(id, &status, WNOHANG) == 0) {
    if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
      kill(id, SIGKILL);
      waitpid(id, &status, 0);
      return SandboxEnd::kTooSlow;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
  }
  switch (WIFEXITED(status) ? WEXITSTATUS(status) : kScriptFailed) {
    case 0:
      return SandboxEnd::kDone;
    case kOutputTooLarge:
      return SandboxEnd::kTooLarge;
    case 1:
    case kNotExecutable:
    case kNoSuchProgram:
      return SandboxEnd::kNotInstalled;
    default:
      return SandboxEnd::kFailed;
  }
}

std::string end_of_messages(const File& messages) {
  constexpr std::uint64_t kKeptBytes = 400;
  const std::uint64_t size = messages.examine().stamp.size;
  std::string text(std::min(size, kKeptBytes), '\0');
  text.resize(messages.read_at(size - text.size(), text));
  return std::string(trim(text));
}

}  // namespace

SandboxResult run_in_sandbox(const SandboxStep& step, const File& input,
                             const PreviewSettings& settings,
                             const std::vector<std::filesystem::path>& secret_folders,
                             const std::stop_token& stop) {
  SandboxResult result{.output = File::temporary()};
  const File messages = File::temporary();
  lseek(descriptor_of(input), 0, SEEK_SET);
  const pid_t id = start_with_files(sandbox_command(step, settings, secret_folders),
                                    {&input, &result.output, &messages});
  if (id == 0) {
    return {SandboxEnd::kNotInstalled, File(), "cannot start bwrap, of the package bubblewrap"};
  }
  result.end = wait_or_kill(id, settings.time, stop);
  result.messages = end_of_messages(messages);
  lseek(descriptor_of(result.output), 0, SEEK_SET);
  return result;
}

}  // namespace flr::server
