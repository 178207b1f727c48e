#!/bin/bash
# Puts netopsy into ROOT/bin: the released binary of the action's own repository and ref, or a build
# where there is none. Any other trouble is a failure, so that a damaged release cannot go unnoticed.
# Usage: action/install.sh ROOT
set -euo pipefail

root=${1:?give the folder to install into}
project=$(cd "$(dirname "$0")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$project/Cargo.toml" | head -n 1)

die() {
    echo "$1" >&2
    exit 1
}

build() {
    echo "Building netopsy, since $1." >&2
    cargo install --locked --force --path "$project" --root "$root"
    exit
}

# download FILE: fails if the release has no such file. No token is sent.
download() {
    local status
    status=$(curl --disable --silent --show-error --globoff --location --max-redirs 5 --max-time 120 --retry 2 \
        --output "$scratch/$1" --write-out '%{http_code}' "$release/$1") || die "Cannot download $release/$1"
    [[ $status == 200 || $status == 404 ]] || die "Cannot download $release/$1: GitHub answered $status"
    [[ $status == 200 ]]
}

sha256() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

[[ -n ${NETOPSY_REPOSITORY:-} ]] || build "the action is a local copy"
# The release workflow refuses any other tag.
[[ ${NETOPSY_REF:-} == "v$version" ]] || build "the action's ref is not the tag v$version"
platform=${RUNNER_OS:?}-${RUNNER_ARCH:?}
case $platform in
Linux-X64) target=x86_64-unknown-linux-gnu ;;
Linux-ARM64) target=aarch64-unknown-linux-gnu ;;
macOS-X64) target=x86_64-apple-darwin ;;
macOS-ARM64) target=aarch64-apple-darwin ;;
*) build "no binary is released for $platform" ;;
esac
name=netopsy-$version-$target
release=${GITHUB_SERVER_URL:?}/$NETOPSY_REPOSITORY/releases/download/$NETOPSY_REF
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

download SHA256SUMS || build "$NETOPSY_REPOSITORY has no public release v$version"
grep -qE '^[0-9a-f]{64}  ' "$scratch/SHA256SUMS" || die "$release/SHA256SUMS holds no sums"
expected=$(awk -v file="$name.tar.gz" '$2 == file { print $1 }' "$scratch/SHA256SUMS")
[[ -n $expected ]] || build "the release has no binary for $target"
download "$name.tar.gz" || die "The release lists $name.tar.gz, and does not have it"
actual=$(sha256 <"$scratch/$name.tar.gz")
[[ $actual == "$expected" ]] || die "The SHA-256 of $name.tar.gz is $actual, and the release lists $expected"

mkdir -p "$root"
tar -xzf "$scratch/$name.tar.gz" -C "$root" --strip-components 1 "$name/bin/netopsy"
echo "Installed $name.tar.gz, whose SHA-256 is $actual." >&2
