#!/usr/bin/env bash
# Times connect4 and another solver on the same positions, one after the other, and checks that
# they agree. connect4 runs on one thread with no book, unless FLAGS say otherwise.
#
#   scripts/compare.sh OTHER_SOLVER POSITIONS_FILE [FLAGS...]
#
# The other solver reads a position a line, and answers each at once with `POSITION SCORE`.
# Neither side's start-up is counted: the clock starts once it has answered a trivial position.
set -euo pipefail
export LC_ALL=C
if (($# < 2)); then
    sed -n '2,8s/^# \?//p' "$0" >&2
    exit 2
fi
connect4=${CONNECT4:-$(dirname "${BASH_SOURCE[0]}")/../build/connect4}
other=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tr -d '\r' <"$2" | awk 'NF && !/^#/ { print $1 }' >"$work/positions"
count=$(wc -l <"$work/positions")
flags=("${@:3}")
[[ " ${flags[*]} " == *" --threads "* ]] || flags+=(--threads 1)

# Leaves the scores in a file, and prints the microseconds that they took.
time_solver() {
    local scores=$1 start to from
    mkfifo "$scores.in" "$scores.out"
    "${@:2}" <"$scores.in" >"$scores.out" &
    exec {to}>"$scores.in" {from}<"$scores.out"
    echo "${WARM_UP:-121212}" >&"$to"
    read -r -u "$from" _
    start=${EPOCHREALTIME/./}
    cat "$work/positions" >&"$to" &
    head -n "$count" <&"$from" >"$scores"
    echo $((${EPOCHREALTIME/./} - start))
    exec {to}>&-
    wait
}

ours=$(time_solver "$work/ours" "$connect4" solve --no-book "${flags[@]}")
theirs=$(time_solver "$work/theirs" "$other")
if ! diff <(awk '{ print $1, $2 }' "$work/ours") <(awk '{ print $1, $2 }' "$work/theirs") >&2; then
    echo "The two solvers disagree." >&2
    exit 1
fi
awk -v n="$count" -v a="$ours" -v b="$theirs" 'BEGIN {
    printf "%d positions: connect4 %.4f s, the other %.4f s, ratio %.2f\n", n, a / 1e6, b / 1e6, b / a
}'
