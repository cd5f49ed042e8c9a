#include "fcgi/views/markdown_process.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <memory>
#include <semaphore>

#include "fcgi/http/request.h"
#include "lib/base/at_exit.h"
#include "lib/base/bytes.h"
#include "lib/base/error.h"
#include "lib/base/lru_cache.h"
#include "lib/os/process.h"

namespace flr::web {
namespace {

constexpr std::size_t kMaxHtmlBytes = 4 << 20;

void limit_this_process() {
  const auto set_limit = [](int resource, rlim_t value) {
    const rlimit limit{value, value};
    setrlimit(resource, &limit);
  };
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_CPU, 2);  // Seconds.
  // Sanitizers reserve terabytes for their own use.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  set_limit(RLIMIT_DATA, 96 << 20);
#endif
}

std::optional<std::string> html_from_process(std::string_view text, const std::string& place) {
  static std::counting_semaphore<> free_processes(4);
  free_processes.acquire();
  const AtExit slot([] { free_processes.release(); });
  PipedProgram program({"/proc/self/exe", "--markdown", place}, text);
  std::string html = program.output().read_all(kMaxHtmlBytes);
  return program.wait() ? std::optional(std::move(html)) : std::nullopt;
}

}  // namespace

std::optional<std::string> bounded_markdown_html(std::string_view text,
                                                 const MarkdownPlace& place) {
  constexpr std::size_t kEntryOverheadBytes = 256;
  static LruCache<std::string, std::optional<std::string>> results(16 << 20);
  if (text.size() > kMaxMarkdownBytes) {
    return std::nullopt;
  }
  const std::string option =
      fmt::format("collection={}&folder={}&rev={}", url_escape(place.collection),
                  url_escape(place.folder), url_escape(place.rev));
  const std::string key = to_hex(sha256(text)) + to_hex(sha256(option));
  if (const auto known = results.find(key)) {
    return *known;
  }
  try {
    const auto html =
        std::make_shared<const std::optional<std::string>>(html_from_process(text, option));
    results.insert(key, html, (*html ? (*html)->size() : 0) + kEntryOverheadBytes);
    return *html;
  } catch (const Error&) {
    // No process could start, perhaps for a full disk. The text can still be shown as it is.
    return std::nullopt;
  }
}

void run_markdown_process(std::string_view place) {
  // The sockets of other visitors' requests are inherited, and must not be kept open.
  closefrom(STDERR_FILENO + 1);
  limit_this_process();
  const Parameters fields = parse_parameters(place);
  const std::string html = markdown_html(
      File::standard_input().read_all(kMaxMarkdownBytes),
      {parameter(fields, "collection"), parameter(fields, "folder"), parameter(fields, "rev")});
  if (html.size() > kMaxHtmlBytes) {
    throw Error(Code::kTooLarge, "a Markdown file makes too large a page", "",
                "it is shown as text");
  }
  fmt::print("{}", html);
}

}  // namespace flr::web
