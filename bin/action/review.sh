#!/usr/bin/env bash
# The Action's review. Its inputs are in INPUT_ variables, and are never run as code.
set -euo pipefail

fail() {
  echo "::error title=Moot::$1"
  exit 1
}

# Sets `words`. xargs honours quotation marks, and expands nothing.
split() {
  local lines word
  lines=$(printf '%s\n' "${1//$'\r'/}" | xargs printf '%s\n') ||
    fail "An input has a quotation mark that is not closed."
  words=()
  while IFS= read -r word; do
    if [[ $word ]]; then words+=("$word"); fi
  done <<< "$lines"
}

[[ $INPUT_PR ]] || fail "There is no pull request. Run this on pull_request, or give the input pr."
[[ $INPUT_POST =~ ^(true|false)$ ]] || fail "The input post must be true or false."

scratch=$(mktemp -d "$RUNNER_TEMP/moot-XXXXXX")
export MOOT_DATA_DIR="$scratch/data" PORT=0
unset MOOT_URL
trap 'moot server stop --yes --quiet > /dev/null || true' EXIT

seats=0
members=
while IFS= read -r line; do
  split "$line"
  [[ ${words[0]-} && ${words[0]} != \#* ]] || continue
  [[ ${words[0]} == ?*/?* ]] || fail "Each member is provider/model, such as openai/gpt-5.5."
  added=$(moot connections add --type "${words[0]%%/*}" --model "${words[0]#*/}" "${words[@]:1}" \
    --json < /dev/null)
  members+=$(sed -n 's/^  "id": "\(.*\)".*/\1/p' <<< "$added"),
  seats=$((seats + 1))
done < <(awk '!/ --|^ *#/ { gsub(/,/, "\n") } 1' <<< "$INPUT_MEMBERS")
((seats >= 2)) || fail "The input members needs two or more lines of provider/model."

split "$INPUT_ARGUMENTS"

# What models and the pull request's author wrote goes to the log, which the runner reads for commands.
resume=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
echo "::stop-commands::$resume"
status=0
{
  id=$(moot review --pr "$INPUT_PR" --members "$members" --no-shell ${words[@]+"${words[@]}"} \
    --no-stdin --no-wait) && moot watch "$id"
} 2>&1 || status=$?
echo "::$resume::"
echo "exit=$status" >> "$GITHUB_OUTPUT"
[[ $id ]] || exit "$status"

posted=0
if [[ $INPUT_POST == true ]]; then moot post "$id" || posted=$?; fi
if ((status != 1 && status != 4)); then
  moot export "$id" --output "$scratch/moot.sarif" --quiet
  echo "sarif=$scratch/moot.sarif" >> "$GITHUB_OUTPUT"
fi
exit $((status ? status : posted))
