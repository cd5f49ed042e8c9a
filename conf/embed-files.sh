#!/usr/bin/env bash
# Prints C++ that defines flr::embedded_files() (lib/base/embedded.h) for the given files.
set -euo pipefail

echo '#include "lib/base/embedded.h"'
echo 'const std::map<std::string_view, std::string_view>& flr::embedded_files() {'
echo '  static const std::map<std::string_view, std::string_view> files = {'
for file in "$@"; do
  echo "{\"$file\", {\"\""
  od -An -v -tx1 "$file" | sed -e 's/ /\\x/g' -e 's/.*/"&"/'
  echo ", $(wc -c <"$file")}},"
done
echo '  };'
echo '  return files;'
echo '}'
