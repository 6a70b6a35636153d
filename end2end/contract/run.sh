#!/bin/sh
# Usage: run.sh SERVER_BINARY [SCHEMATHESIS_OPTION...]
#
# Checks a real server against the OpenAPI document that it serves. Schemathesis is installed under
# target/ the first time.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
server=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
shift

venv=$here/../../target/schemathesis
if ! cmp -s "$here/requirements.txt" "$venv/requirements.txt"; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$here/requirements.txt"
    cp "$here/requirements.txt" "$venv/"
fi

scratch=$(mktemp -d)
pid=
trap 'if [ -n "$pid" ]; then kill "$pid"; wait "$pid"; fi; rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM
cd "$scratch"
unset COUNTERSIGN_SERVER_CONFIG
export COUNTERSIGN_DATABASE=sqlite://contract.db

add_admin() { "$server" user add "$1" --role admin --no-password --print-token; }
ADMIN_TOKEN=$(add_admin admin)
SPARE_TOKEN=$(add_admin subject)

mkfifo announced
"$server" serve --listen 127.0.0.1:0 >announced 2>log &
pid=$!
read -r _ _ url <announced

call() {
    token=$1 path=$2
    shift 2
    curl --silent --show-error --fail --noproxy '*' --oauth2-bearer "$token" "$url$path" "$@"
}
field() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }
for name in agent subject; do
    call "$ADMIN_TOKEN" "/v1/profiles/$name" --request PUT --data 'default: ask' >/dev/null
    call "$ADMIN_TOKEN" /v1/agents --data "{\"name\": \"$name\", \"profile\": \"$name\"}" >"$name.json"
done
AGENT_TOKEN=$(field token <agent.json)
call "$AGENT_TOKEN" /v1/decide --data '{"tool": "Deploy"}' >/dev/null
SPARE_TOKEN_ID=$(call "$ADMIN_TOKEN" /v1/tokens --data '{"name": "spare"}' | field id)
call "$ADMIN_TOKEN" /v1/openapi.json >openapi.json

export ADMIN_TOKEN AGENT_TOKEN SPARE_TOKEN SPARE_TOKEN_ID
"$venv/bin/schemathesis" --config-file "$here/schemathesis.toml" run openapi.json --url "$url" "$@" ||
    { cat log >&2; exit 1; }

# A run that had revoked its own tokens would have passed on refusals alone.
call "$ADMIN_TOKEN" /v1/whoami >/dev/null
call "$AGENT_TOKEN" /v1/whoami >/dev/null
