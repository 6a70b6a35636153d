#!/usr/bin/env bash
# Packs the tarball, and tests what it installs. The arguments are test files in this folder.
set -euo pipefail
cd "$(dirname "$0")"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
rm -rf ../dist node_modules
(cd .. && npm pack --silent --pack-destination "$scratch" >/dev/null)
npm install --silent --offline --no-save --no-package-lock --legacy-peer-deps --prefix . "$scratch"/*.tgz
(($#)) || set -- *.test.ts
# One process loads the frameworks and starts the server once.
LANGSMITH_TRACING=false LANGCHAIN_TRACING_V2=false OPENAI_AGENTS_DISABLE_TRACING=1 node --test --test-isolation=none "$@"
