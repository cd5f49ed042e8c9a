// The tables of a collection's file, and the steps that migrate an older file. Never edit a step:
// add another. The classes in tables/ read and write the tables.
#pragma once

#include "lib/sqlite/database.h"

namespace flr::server {

extern const sqlite::Schema kCollectionSchema;

}  // namespace flr::server
