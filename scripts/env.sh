# shellcheck shell=bash
# Shared by the scripts here: where installed tools live, and how to get a system package.

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/countersign"
export PATH="$CACHE/rust/bin:$CACHE/node/bin:$CACHE/python/bin:$PATH"

has() { command -v "$1" >/dev/null; }

fail() {
  echo "error: $*" >&2
  exit 1
}

# conda_install FOLDER PACKAGE... puts conda-forge packages in the cache, for every clone to reuse.
conda_install() {
  has micromamba && micromamba create --yes --quiet --prefix "$CACHE/$1" --channel conda-forge "${@:2}"
}

# apt_install PACKAGE... asks for sudo's password if it must.
apt_install() {
  has apt-get || fail "install these with your package manager, then try again: $*"
  local sudo=()
  [[ $(id -u) == 0 ]] || sudo=(sudo)
  echo "Installing $*" >&2
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@" >/dev/null
}
