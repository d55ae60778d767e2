#!/usr/bin/env bash
# tools/fuzz.sh [TARGET [SECONDS [OPTION]...]]: builds and runs one of tests/fuzz/targets, or "all" of them in turn,
# for 60 seconds each. The options go to libFuzzer. docs/testing.md has the rest.
set -euo pipefail
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
cd "$root"

targets=("${1:-all}")
seconds=${2:-60}
mapfile -t known < <(basename -s .c tests/fuzz/targets/*.c)
[ "${targets[0]}" != all ] || targets=("${known[@]}")
if [ ! -e "tests/fuzz/targets/${targets[0]}.c" ] || [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    say "usage: tools/fuzz.sh [TARGET [SECONDS [OPTION]...]]; the targets are all ${known[*]}"
    exit 2
fi

# The short strings in a parser's source, as a dictionary for libFuzzer.
words_of() {
    case $1 in
    css | selector) cat render/src/css/*.[ch] ;;
    html) cat render/src/{html,dom,input}/*.[ch] | sed -E 's/"([a-z]+)"/& "<\1>" "<\/\1>"/g' ;;
    input) cat cli/src/input_file.c render/src/input/key_names.c ;;
    options) sed -E 's/\{"([a-z-]+)"/"--\1" "\1"/' cli/src/options.c cli/src/views/report.c ;;
    url) cat script/src/web/url_parts.c render/src/files/*.c ;;
    esac | { LC_ALL=C grep -oE '"[] !#-[^-~]*"' || true; } | awk 'length > 2 && length < 32' | sort -u
    echo '"1e38"'
}

install_missing "${needs_to_run[@]}" library:cmocka:libcmocka-dev program:clang:clang program:llvm-symbolizer:llvm
[ -d "$(clang -print-runtime-dir)" ] || {
    say "please install clang's sanitizer libraries (on Debian, libclang-rt-dev) and try again"
    exit 2
}
install_quickjs
export G_SLICE=always-malloc UBSAN_OPTIONS=print_stacktrace=1
export LSAN_OPTIONS=print_suppressions=0:suppressions=$root/tests/support/leaks.supp
for target in "${targets[@]}"; do
    build fuzz "fuzz_$target"
    built=build/fuzz/tests/fuzz work=build/fuzz/runs/$target
    mkdir -p "$work/corpus"
    words_of "$target" >"$work/words"
    say "fuzzing $target for $seconds s; a find goes to $work/"
    "$built/fuzz_$target" -max_total_time="$seconds" -timeout=10 -max_len=2048 -dict="$work/words" -print_final_stats=1 \
        -seed_inputs="@$built/$target.seeds" -artifact_prefix="$work/" "${@:3}" "$work/corpus"
done
