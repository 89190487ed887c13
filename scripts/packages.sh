# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that they need, and how to get them.

# shellcheck disable=SC2034  # used by the scripts that source this file
BUILD_PACKAGES=(g++ make cmake libcli11-dev libfmt-dev libncurses-dev nlohmann-json3-dev
    libsqlitecpp-dev libutf8proc-dev libarchive-dev libasio-dev libssl-dev bubblewrap)
# shellcheck disable=SC2034
TEST_PACKAGES=(catch2 tmux procps ncurses-term bsdutils graphviz python3 fairy-stockfish)

# Installs those of its arguments that are missing. It leaves standard input and output alone,
# since they may belong to a game.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. If the build fails, install what Debian calls: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Ask an administrator to run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
    {
        "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists at hand."
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${missing[@]}"
    } </dev/null >&2
}

cores() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}
