#!/usr/bin/env bash
# Runs the `$ command` lines of a transcript with a released binary, and prints the transcript with
# what each command wrote and its exit status. release_test.cpp replays it with today's binary.
#
#   tests/release/record.sh FOLDER_OF_THE_BINARY TRANSCRIPT
set -u
PATH=$(realpath "$1"):$PATH
RELEASE=$(realpath "$(dirname "$2")")
export RELEASE
while IFS= read -r line; do
    [[ $line == '# '* ]] && echo "$line"
    [[ $line == '$ '* ]] || continue
    echo "$line"
    work=$(mktemp -d)
    (cd "$work" && XDG_STATE_HOME=$work bash -o pipefail -c "${line#$ }" </dev/null 2>/dev/null)
    echo "[exit $?]"
    rm -rf "$work"
done <"$2"
