#include "fcgi/assets.h"

#include "lib/base/embedded.h"

namespace flr::web {

const Assets& dashboard_assets() {
  static const Assets assets(embedded_files(), "fcgi");
  return assets;
}

const Templates& dashboard_templates() {
  static const Templates templates(dashboard_assets());
  return templates;
}

}  // namespace flr::web
