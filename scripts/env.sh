# shellcheck shell=bash
# Shared by the scripts here: where installed tools live, and how to get a system package.

CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/countersign"
export PATH="$CACHE/rust/bin:$CACHE/node/bin:$CACHE/python/bin:$PATH"
# shellcheck disable=SC2034 # The scripts that source this file use it.
NPM_PACKAGES=(end2end end2end/gateway end2end/hosts end2end/oidc sdk/typescript)
# The Python that has the agent frameworks.
# shellcheck disable=SC2034
SDK_PYTHON="$CACHE/sdk-python/bin/python"

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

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
