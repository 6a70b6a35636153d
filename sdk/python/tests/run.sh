#!/usr/bin/env bash
# Builds the wheel, and tests what it installs. The arguments are pytest's.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=scripts/env.sh
. scripts/env.sh

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
uv build --quiet --offline --no-build-isolation --python "$SDK_PYTHON" --wheel --out-dir "$scratch" sdk/python
uv pip install --quiet --offline --no-cache --python "$SDK_PYTHON" --target "$scratch/site" "$scratch"/*.whl
PYTHONPATH=$scratch/site "$SDK_PYTHON" -m pytest --quiet -p no:cacheprovider sdk/python/tests "$@"
