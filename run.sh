#!/usr/bin/env bash
# Installs what is missing, builds build/frameloop and runs it with these arguments: the demo if there are none.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/tools/setup.sh"

install_missing "${needs_to_run[@]}" </dev/null # standard input may hold the user's script
install_quickjs </dev/null || true # the C library and the jank demo do without
build release products </dev/null
case ${1:---} in
-h | --help | --version) ;;
-*) set -- demo "$@" ;;
esac
exec "$root/build/frameloop" "$@"
