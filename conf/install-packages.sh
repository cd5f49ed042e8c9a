#!/usr/bin/env bash
# Installs those Debian packages in the given lists that are missing. Needs root or sudo, but only
# when something is missing.
set -euo pipefail

mapfile -t wanted < <(sed -e 's/#.*//' -e '/^\s*$/d' "$@")
installed=$(dpkg-query --show --showformat '${db:Status-Status} ${Package}\n')
missing=()
for package in "${wanted[@]}"; do
  grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
done
[ ${#missing[@]} -gt 0 ] || exit 0

if [ "$(id -u)" -ne 0 ]; then
  if ! command -v sudo >/dev/null; then
    echo "error: cannot install the missing packages: you are not root and there is no sudo" >&2
    echo "hint: as root, run '$0 $*'" >&2
    exit 1
  fi
  exec sudo "$0" "$@"
fi

# apt runs only one install at a time, and make may start several.
exec 9<"$0"
flock 9

# Debian starts a new server at once: lighttpd on port 80 of every interface. Forbid that while we
# install.
policy=/usr/sbin/policy-rc.d
if [ ! -e "$policy" ]; then
  trap 'rm -f "$policy"' EXIT
  printf '#!/bin/sh\nexit 101\n' >"$policy"
  chmod +x "$policy"
fi

echo "Installing ${missing[*]}"
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends "${missing[@]}"

# Keep them from starting at the next boot too. One that was here before is left alone.
for package in lighttpd mosquitto nginx-light prometheus slapd tomcat10; do
  [[ " ${missing[*]} " == *" $package "* ]] || continue
  service=${package%-light}
  [ ! -e "/etc/init.d/$service" ] || update-rc.d "$service" disable
  if [ -d /run/systemd/system ]; then
    systemctl disable --now "$service.service"
  elif command -v systemctl >/dev/null; then
    systemctl disable "$service.service"
  fi
done
