#include "flr-client/remote/logins.h"

#include "flr-client/os/process.h"
#include "lib/base/file.h"
#include "lib/base/text.h"

namespace flr::client {
namespace {

std::filesystem::path token_file(const api::Url& url) {
  return settings_folder() / "tokens" / (url.uses_tls ? "flrs" : "flr") / url.address.text();
}

}  // namespace

std::optional<std::string> saved_token(const api::Url& url) {
  const auto content = read_small_file(token_file(url));
  return content ? std::optional(std::string(trim(*content))) : std::nullopt;
}

void save_token(const api::Url& url, const std::string& token) {
  std::filesystem::create_directories(token_file(url).parent_path());
  replace_file(token_file(url), token + '\n', S_IRUSR | S_IWUSR);
}

void forget_token(const api::Url& url) {
  std::filesystem::remove(token_file(url));
}

std::string token_for(const api::Url& url) {
  if (const auto token = environment("FLR_TOKEN")) {
    return std::string(trim(*token));
  }
  return saved_token(url).value_or("");
}

}  // namespace flr::client
