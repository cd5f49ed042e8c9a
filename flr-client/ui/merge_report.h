// Telling the user what a merge did, and what a conflict needs.
#pragma once

#include "flr-client/workcopy/incoming.h"

namespace flr::client {

// "both changed the same lines", and so on.
std::string explain_conflict(const WorkingCopy& copy, const FileState& file);

// Lists the files, or prints JSON. Returns the exit status: 1 if there are conflicts.
int report_merge(WorkingCopy& copy, MergeReport report, const std::string& headline, bool as_json);

}  // namespace flr::client
