// The tokens that `flr login` saved: one file for each server, which only this user can read.
// One that was saved for TLS is never sent without it.
#pragma once

#include <optional>
#include <string>

#include "lib/remote/url.h"

namespace flr::client {

std::optional<std::string> saved_token(const remote::Url& url);
void save_token(const remote::Url& url, const std::string& token);
void forget_token(const remote::Url& url);

// The token in FLR_TOKEN, or else the saved one. Empty if there is neither.
std::string token_for(const remote::Url& url);

}  // namespace flr::client
