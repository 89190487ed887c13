#!/usr/bin/env bash
# Refuses an include that runs backwards, and a stranger at the top of a module.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}/src"

# Every folder, lowest first. A file may include from its own folder and those before it.
LAYERS='board board/text board/text/reading
    player/support player/search player/search/bits player/search/lookahead player/search/book
    player/search/network player/search/play player/search/solver player/search/engine
    player player/opponents/outside player/opponents
    player/arena player/friends player/coach player/course player/bookmaking
    textui/storage textui/view textui/view/plain textui/view/screen textui/network textui/activities
    textui/activities/course textui/activities/record textui/activities/friends textui/activities/door
    textui textui/commands textui/main.cpp'
# The engine is the only door to these, and neither view knows the other.
PRIVATE='player/search/lookahead:player/search/engine player/search/solver:player/search/engine
    player/search/network:player/search player/search/play:player/search/engine
    player/search/book:player/(search|bookmaking) player/search/bits:player/(search|coach|bookmaking)
    textui/view/plain:textui/(commands|main.cpp) textui/view/screen:textui/(commands|main.cpp)'
CLASSIC='board/(board|rules|winning_lines)|player/((|human_|random_|minimax_)player|match)|textui/(main|text_ui|setup_menu)'

declare -A rank=() door=()
for layer in $LAYERS; do rank[$layer]=${#rank[@]}; done
for rule in $PRIVATE; do door[${rule%%:*}]=${rule#*:}; done

status=0
refuse() {
    echo "src/$1" >&2
    status=1
}

while read -r file; do
    from=${file%/*}
    [[ $from == */* || $file =~ ^($CLASSIC)\.[ch]pp$ ]] || refuse "$file belongs one folder down"
    [[ -v rank[$file] ]] && from=$file
    [[ -v rank[$from] ]] || { refuse "$from is not in the list of layers" && continue; }
    while read -r header; do
        # Installed headers include each other by relative paths.
        [[ -e $header ]] || header=$(realpath -m --relative-to=. "${file%/*}/$header")
        to=${header%/*}
        if [[ ! -v rank[$to] ]] || ((rank[$to] > rank[$from])); then
            refuse "$file includes $header, against the order of the layers"
        elif [[ $to != "$from" && ! $from =~ ^${door[$to]:-} ]]; then
            refuse "$file includes $header, which is not for its folder"
        fi
    done < <(sed -nE 's/^# *include *("([^"]+)"|<((board|player|textui)\/[^>]+)>).*/\2\3/p' "$file")
done < <(find board player textui -name '*.[ch]pp')
exit "$status"
