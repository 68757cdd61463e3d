#!/usr/bin/env bash
# A match played with curl: two players, an invite, a few shots each, a resignation, and the record on standard output.
# Run: examples/match.sh http://localhost:3000 | npx carrom replay -
set -euo pipefail
url=${1:-http://localhost:3000}

api() { curl -sS --fail-with-body "$url/api$2" -H "Authorization: Bearer $1" "${@:3}"; }
field() { node -p "JSON.parse(fs.readFileSync(0)).$1"; }

asha=$(api '' /players -d '{"name": "Asha"}' | field token)
ben=$(api '' /players -d '{"name": "Ben"}' | field token)

invite=$(api "$asha" /matches -d '{"format": "one-board"}')
id=$(field id <<<"$invite")
api "$ben" "/invites/$(field code <<<"$invite")/accept" -X POST >/dev/null

seats=("$asha" "$ben")
for seq in 0 1 2 3; do
  shooter=${seats[$(api "$asha" "/matches/$id" | field state.turn)]}
  # A coin may have stopped on the baseline, so look for a place that the server accepts.
  for placement in 0 10000 -10000 20000 -20000; do
    shot="{\"seq\": $seq, \"placement\": $placement, \"angle\": 1500, \"power\": 9000}"
    if played=$(api "$shooter" "/matches/$id/shots" -d "$shot"); then break; fi
  done
  echo "Shot $((seq + 1)): $(field outcome.verdict <<<"$played")" >&2
done

api "$ben" "/matches/$id/resignation" -X POST >/dev/null
api "$asha" "/matches/$id/record"
