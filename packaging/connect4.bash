# Bash completion for connect4. The commands and their flags come from --help, so the two agree.

# The words that may follow `connect4 COMMAND` besides its flags.
_connect4_arguments() {
    case $1 in
        match | tournament | grade) echo "$2" ;;
        learn) echo climb openings && connect4 learn --list 2>/dev/null | awk '{print $2}' ;;
    esac
}

_connect4() {
    # Bash breaks words at the colon of `level:3`, so find the flag from the line itself.
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##* }
    local -a typed command=()
    read -ra typed <<<"${line%"$word"}"
    local previous=${typed[-1]}
    [[ ${typed[1]:-} == [a-z]* ]] && command=("${typed[1]}")
    [[ ${typed[1]:-} == book && ${typed[2]:-} == [a-z]* ]] && command+=("${typed[2]}")

    local help value words=
    help=$(connect4 "${command[@]}" --help 2>/dev/null)
    # As in `  --hash MB`, or nothing if the last word is no flag that takes a value.
    value=$(awk -v flag="$previous" '$1 == flag && /^  --[a-z-]+ [A-Z]+( |$)/ {print $2}' <<<"$help")
    local computers='perfect random minimax: level: mcts: exec: kaggle: codingame: uci:'

    case $previous/$value in
        */FILE) return ;; # bash completes a file by default
        */PLAYER) words="human $computers" ;;
        --to-move/?*) words='red black x o 1 2' ;;
        --first-row/?*) words='top bottom' ;;
        --colour/?*) words='red black' ;;
        --vector/?*) words='portable avx2 avx512' ;;
        --theme/?*) words='double stack forcing parity quiet' ;;
        --openings/?*) words='balanced start' ;;
        */?*) compopt +o default 2>/dev/null ;;
        *)
            [[ ${command[*]} =~ ^(review|book\ .*)$ && $word != -* ]] && return
            words="$(sed -nE 's/^  (-h,)?(--[a-z-]+).*/\2/p; /^Subcommands/,$s/^  ([a-z]+) .*/\1/p' <<<"$help")
                $(_connect4_arguments "${command[*]}" "$computers")"
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ $word == *: ]]; then COMPREPLY=(); fi
    if [[ ${COMPREPLY[0]:-} == *: ]]; then compopt -o nospace 2>/dev/null; fi
}

complete -o default -F _connect4 connect4
