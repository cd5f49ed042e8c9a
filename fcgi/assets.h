// The templates, styles and scripts that the build embeds in flr-fcgi: its own, and lib/web's.
#pragma once

#include "lib/web/assets.h"
#include "lib/web/templates.h"

namespace flr::web {

const Assets& dashboard_assets();
const Templates& dashboard_templates();

}  // namespace flr::web
