// What the dashboard and the app need to know of a change before they show its lines or pictures.
#pragma once

#include <optional>
#include <string>

#include "lib/content/entry.h"
#include "lib/web/change_view.h"

namespace flr::web {

// Whether the file may be text. Most of those that have a viewer are not.
bool may_have_lines(const Change& change);

// One version of a file, in UTF-8 if it is text.
struct DecodedVersion {
  std::string text;
  bool was_converted = false;
  bool has_byte_order_mark = false;
};

DecodedVersion decoded_version(const std::string& bytes);

// Says so if the encoding has changed, which the lines would not show.
void remark_on_encoding(const DecodedVersion& before, const DecodedVersion& after,
                        ChangeView& view);

}  // namespace flr::web
