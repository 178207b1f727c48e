# shellcheck shell=bash
# What the scripts of this folder share. They also run on macOS, with its tools and bash 3.2.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/netopsy-packaging

die() {
    echo "${0##*/}: $1" >&2
    exit 1
}

need() {
    local program
    for program; do
        command -v "$program" >/dev/null || die "$program is not installed"
    done
}

sha256() {
    if [[ $(uname) == Darwin ]]; then shasum -a 256 "$@"; else sha256sum "$@"; fi
}

# metadata FILTER: one value of what cargo knows about the project.
metadata() {
    cargo metadata --manifest-path "$project/Cargo.toml" --format-version 1 --no-deps | jq --raw-output "$1"
}

install_python_tools() {
    cmp -s "$project/packaging/requirements.txt" "$tools/python/requirements.txt" && return
    python3 -m venv --clear "$tools/python"
    "$tools/python/bin/pip" install --quiet --disable-pip-version-check -r "$project/packaging/requirements.txt"
    cp "$project/packaging/requirements.txt" "$tools/python"
}

# link_statically TARGET: macOS has no static C library, and its own is always there.
link_statically() {
    if [[ $1 == *-linux-* ]]; then export RUSTFLAGS="${RUSTFLAGS:+$RUSTFLAGS }-C target-feature=+crt-static"; fi
}
