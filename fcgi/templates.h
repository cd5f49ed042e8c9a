// Renders the Mustache templates in fcgi/templates. Threads: any.
#pragma once

#include <string>
#include <string_view>

#include "lib/nymph/value.h"

namespace flr::web {

// NAME.html inside frame.html. Every value is escaped for HTML; bytes that are not UTF-8 and
// control characters show as \xNN. In a section, empty text and 0 count as false, and
// has_KEY tells whether a list has items. Only keys that end in "_html" may be written
// {{{unescaped}}}.
std::string render_page(std::string_view name, const nymph::Struct& data);

}  // namespace flr::web
