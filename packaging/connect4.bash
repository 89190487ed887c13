# Bash completion for connect4. The program itself says what may come next.

_connect4() {
    # Bash breaks words at the colon of `level:3`, so the words are taken from the line itself.
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##* } offered
    local -a typed
    read -ra typed <<<"${line%"$word"}"
    offered=$(connect4 --complete "${typed[@]:1}" 2>/dev/null)

    # Where nothing else fits, bash offers the names of files.
    grep -qx FILE <<<"$offered" || compopt +o default 2>/dev/null
    [[ $word == -* ]] || offered=$(grep -v '^-' <<<"$offered")
    mapfile -t COMPREPLY < <(compgen -W "$(grep -vx FILE <<<"$offered")" -- "$word")
    if [[ $word == *: ]]; then COMPREPLY=(); fi
    if [[ ${COMPREPLY[0]:-} == *: ]]; then compopt -o nospace 2>/dev/null; fi
}

complete -o default -F _connect4 connect4
