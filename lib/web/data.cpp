#include "lib/web/data.h"

#include "lib/os/clock.h"

namespace flr::web {

Data time_data(std::int64_t seconds) {
  return {{"exact", rfc3339(seconds)}, {"age", age(seconds)}};
}

}  // namespace flr::web
