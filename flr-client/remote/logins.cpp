#include "flr-client/remote/logins.h"

#include <filesystem>

#include "lib/base/text.h"
#include "lib/os/file.h"
#include "lib/os/process.h"

namespace flr::client {
namespace {

std::filesystem::path token_file(const remote::Url& url) {
  return settings_folder() / "tokens" / (url.uses_tls ? "flrs" : "flr") / url.address.text();
}

}  // namespace

std::optional<std::string> saved_token(const remote::Url& url) {
  const auto content = read_small_file(token_file(url));
  return content ? std::optional(std::string(trim(*content))) : std::nullopt;
}

void save_token(const remote::Url& url, const std::string& token) {
  std::filesystem::create_directories(token_file(url).parent_path());
  replace_file(token_file(url), token + '\n', Readers::kOwnerOnly);
}

void forget_token(const remote::Url& url) {
  std::filesystem::remove(token_file(url));
}

std::string token_for(const remote::Url& url) {
  if (const auto token = environment("FLR_TOKEN")) {
    return std::string(trim(*token));
  }
  return saved_token(url).value_or("");
}

}  // namespace flr::client
