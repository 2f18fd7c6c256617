# shellcheck shell=sh
# Sourced by the other scripts: moves to the top folder, and can install packages and build.

cd "$(dirname "$0")/.." || exit 2
top=$PWD
build=${BUILD_DIR:-$top/build}
jobs=$(getconf _NPROCESSORS_ONLN)
missing=

# need PACKAGE COMMAND...: the Debian package is missing unless the command succeeds.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

need_clang() {
    need clang-14 command -v clang-14
    need libclang-rt-14-dev sh -c 'ls "$(clang-14 -print-runtime-dir)"/libclang_rt.fuzzer*'
}

install_missing() {
    [ -n "$missing" ] || return 0
    if ! command -v apt-get >/dev/null; then
        echo "$0: install your system's equivalent of these Debian packages:$missing" >&2
        exit 2
    fi
    echo "Installing missing Debian packages:$missing" >&2
    as_root=
    [ "$(id -u)" -eq 0 ] || as_root=sudo
    $as_root apt-get update -qq >&2
    # shellcheck disable=SC2086 # one word for each package
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
        $missing >&2
    missing=
}

# configure [OPTION...]: sets up $build, unless it is set up already.
configure() {
    need build-essential command -v cc
    need make command -v make
    need autoconf command -v autoreconf
    need automake command -v automake
    need libtool command -v libtoolize
    need pkg-config command -v pkg-config
    need re2c command -v re2c
    need bison command -v bison
    need libcmocka-dev pkg-config --exists cmocka
    need libjansson-dev pkg-config --exists jansson
    install_missing
    [ -f configure ] || autoreconf --install >&2
    mkdir -p "$build"
    # The tools link the library statically, so a shared one would only double the build time.
    [ $# -gt 0 ] || set -- --disable-shared
    [ -f "$build/Makefile" ] || (cd "$build" && "$top/configure" --quiet "$@" >&2)
}

# build TARGET...
build() {
    make -C "$build" -j"$jobs" --silent --no-print-directory "$@"
}
