// The tokens that `flr login` saved: one file for each server, which only this user can read.
// One that was saved for TLS is never sent without it.
#pragma once

#include <optional>
#include <string>

#include "lib/api/url.h"

namespace flr::client {

std::optional<std::string> saved_token(const api::Url& url);
void save_token(const api::Url& url, const std::string& token);
void forget_token(const api::Url& url);

// FLR_TOKEN, or else the saved one, or else none.
std::string token_for(const api::Url& url);

}  // namespace flr::client
