#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. Other arguments go to ctest.
# With --all it checks the format, builds with warnings as errors, runs clang-tidy, and tests under the sanitizers.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/tools/setup.sh"
cd "$root"

needs_to_test=("${needs_to_run[@]}" library:cmocka:libcmocka-dev "font:DejaVu Sans:fonts-dejavu-core"
    program:ffmpeg:ffmpeg program:script:bsdutils program:c++:g++ program:git:git)
needs_to_check=(program:clang-format:clang-format program:clang-tidy:clang-tidy library:libuv:libuv1-dev)
cores=$(getconf _NPROCESSORS_ONLN)

run_tests() {
    ctest --output-on-failure --no-tests=error --parallel "$cores" --test-dir "$@"
}

# Prints the sources that match a pattern, separated by NUL.
sources() {
    find engine render script cli demos tests -name "$1" -print0
}

if [ "${1:-}" != --all ]; then
    install_missing "${needs_to_test[@]}"
    install_quickjs
    build release
    run_tests build "$@"
    exit
fi

shift
install_missing "${needs_to_test[@]}" "${needs_to_check[@]}"
install_quickjs
sources '*.[ch]' | xargs -0 clang-format --dry-run --Werror
for preset in strict asan; do
    build $preset
    run_tests build/$preset "$@"
done
build tsan
run_tests build/tsan --tests-regex 'engine/|render/|cli/(compare|demo|film|hud|input|run|step|window)_' "$@" # those with threads
say "running clang-tidy"
sources '*.c' | quietly xargs -0 -n 8 -P "$cores" clang-tidy --quiet -p build/strict
say "all checks passed"
