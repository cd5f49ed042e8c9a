#!/usr/bin/env bash
# Packs what `make install` put under ROOT into FOLDER/NAME_VERSION_ARCHITECTURE.deb.
# usage: make-deb.sh NAME VERSION ROOT FOLDER
set -euo pipefail
umask 022

templates=$(cd "$(dirname "$0")/debian" && pwd)
name=$1
version=$2
root=$(realpath "$3")
folder=$(realpath "$4")
architecture=$(dpkg --print-architecture)

# dpkg-shlibdeps insists on a source package around it.
source_package=$(mktemp --directory)
trap 'rm -rf "$source_package"' EXIT
mkdir "$source_package/debian"
touch "$source_package/debian/control"
libraries=$(cd "$source_package" && dpkg-shlibdeps -O "$root"/usr/bin/*)

strip "$root"/usr/bin/*
gzip -9n "$root"/usr/share/man/man1/*.1
mkdir "$root/DEBIAN"
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" \
  -e "s/@LIBRARIES@/${libraries#*=}/" "$templates/$name.control" >"$root/DEBIAN/control"
for script in postinst prerm; do
  [ ! -e "$templates/$name.$script" ] || install "$templates/$name.$script" "$root/DEBIAN/$script"
done
dpkg-deb --root-owner-group -Zzstd --build "$root" "$folder/${name}_${version}_$architecture.deb"
