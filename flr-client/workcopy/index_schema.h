// The tables of .flr/index.db, as the steps that make them. A step never changes once released.
#pragma once

#include "lib/sqlite/database.h"

namespace flr::client {

extern const sqlite::Schema kIndexSchema;

}  // namespace flr::client
