#!/usr/bin/env bash
# Usage: embed-files.sh BUILD FILE...
#
# Prints C++ that defines flr::embedded_files() (lib/base/embedded.h) for the given files. A file
# that lies in the folder BUILD is named without that folder.
set -euo pipefail
build=$1
shift

# The assembler reads the bytes itself, which takes no time even for megabytes.
echo '#include "lib/base/embedded.h"'
number=0
for file in "$@"; do
  printf 'asm(R"(.data\nflr_file_%d: .incbin "%s"\n.text)");\n' "$((++number))" "$file"
  echo "extern \"C\" const char flr_file_${number}[];"
done

echo 'const std::map<std::string_view, std::string_view>& flr::embedded_files() {'
echo '  static const std::map<std::string_view, std::string_view> files = {'
number=0
for file in "$@"; do
  echo "{\"${file#"$build"/}\", {flr_file_$((++number)), $(wc -c <"$file")}},"
done
echo '  };'
echo '  return files;'
echo '}'
