# Shared by run.sh and test.sh: installs what is missing, and builds.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() {
    printf 'frameloop: %s\n' "$*" >&2
}

# A need is "kind:what:Debian package".
needs_to_run=(
    program:cc:gcc program:make:make program:cmake:cmake program:pkg-config:pkg-config
    library:sdl2:libsdl2-dev library:pangocairo:libpango1.0-dev library:jansson:libjansson-dev
    library:gumbo:libgumbo-dev library:libpng:libpng-dev
    program:fc-list:fontconfig "font:Liberation Sans:fonts-liberation"
)

is_met() {
    local kind what
    IFS=: read -r kind what _ <<<"$1"
    case $kind in
    program) command -v "$what" >/dev/null ;;
    library) pkg-config --exists "$what" 2>/dev/null ;;
    font) fc-list -q "$what" 2>/dev/null ;;
    esac
}

install_missing() {
    local need missing=() sudo=()
    for need in "$@"; do
        is_met "$need" || missing+=("${need##*:}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    if ! command -v apt-get >/dev/null || ! command -v "${sudo[0]:-true}" >/dev/null; then
        say "please install these (the names are Debian's) and try again: ${missing[*]}"
        exit 2
    fi
    say "installing ${missing[*]}${sudo:+ (with sudo)}"
    "${sudo[@]}" apt-get update -qq >&2 || true # stale lists may still do
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        libc6-dev "${missing[@]}" >/dev/null
    rm -f "$root"/build/configured "$root"/build/*/configured
}

has_quickjs() {
    [ -e "$root/build/quickjs/lib/quickjs/libquickjs.a" ] ||
        grep -qs JS_SetStripInfo {/usr,/usr/local}/include/quickjs/quickjs.h # new in 2025-04-26
}

# Fails, having said what to install, if there is no way to.
install_quickjs() {
    has_quickjs && return
    local tool log
    for tool in micromamba mamba conda; do
        command -v $tool >/dev/null || continue
        say "installing conda-forge's quickjs in $root/build/quickjs with $tool"
        rm -rf "$root/build/quickjs"
        if log=$($tool create -y -q -p "$root/build/quickjs" --override-channels -c conda-forge 'quickjs>=2025.04.26,<2026' 2>&1); then
            rm -f "$root"/build/configured "$root"/build/*/configured
            return
        fi
        printf '%s\n' "$log" >&2
    done
    say "JavaScript needs QuickJS 2025-04-26 or later. Install micromamba, mamba or conda and run this again;" \
        "or install libquickjs (Debian 13, Ubuntu 25.10), or 'make install' it from https://bellard.org/quickjs/"
    return 1
}

# Shows a command's output only if it fails.
quietly() {
    local log
    log=$("$@" 2>&1) || {
        printf '%s\n' "$log" >&2
        exit 2
    }
}

# build PRESET [TARGET]
build() {
    local folder=$root/build
    [ "$1" = release ] || folder+=/$1
    if [ ! -e "$folder/configured" ]; then
        say "building in $folder"
        quietly cmake -S "$root" --preset "$1" -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF
        touch "$folder/configured"
    fi
    quietly cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${2:-all}"
}
