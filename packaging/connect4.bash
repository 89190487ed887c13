# Bash completion for connect4.

_connect4() {
    # Bash breaks words at the colon of `level:3`, so find the flag from the line itself.
    local line=${COMP_LINE:0:COMP_POINT}
    local word=${line##* }
    local before=${line%"$word"}
    local -a typed
    read -ra typed <<<"$before"
    local previous=${typed[-1]} words
    local commands='play host join move solve positions analyze tree review puzzle learn stats match tournament grade bench book'
    local players='human perfect random minimax: level: mcts: exec: kaggle: codingame: uci:'
    local search='--threads --hash --no-book --movetime --vector --help'
    local rules='--columns --rows --connect --no-diagonals --zero-based'
    local bots='--bot-startup --bot-memory'
    local boards='--to-move --first-row'
    local common="$rules --plain --no-animation $search"

    case $previous in
        --red | --black | --player) words=$players ;;
        --to-move) words='red black x o 1 2' ;;
        --first-row) words='top bottom' ;;
        --colour) words='red black' ;;
        --vector) words='portable avx2 avx512' ;;
        --theme) words='double stack forcing parity quiet' ;;
        --openings) words='balanced start' ;;
        --load | --file | --save | --roster) return ;;
        book) words='build verify' ;;
        *)
            case ${typed[1]:-} in
                play) words="--red --black --moves --load --game --resume $bots $common $boards" ;;
                host) words="--listen --port --code --name --colour --clock $common" ;;
                join) words="--name --plain --no-animation --zero-based $search" ;;
                move) words="--player --vary --seed --file --json $bots $common $boards" ;;
                solve) words="--all --weak --check --csv --checkpoint --file --json $common $boards" ;;
                positions) words="--count --seed --discs --wins-in-one --threads --help $rules" ;;
                analyze) words="--file --json $common $boards" ;;
                tree) words="--depth --prune --dot --file --json $rules $boards" ;;
                review) words="--file --game --player --json $common $boards" ;;
                puzzle) words="--theme --difficulty --mine --seed $common" ;;
                stats) words="--review --json $search" ;;
                learn) words="climb openings $(connect4 learn --list 2>/dev/null | awk '{print $2}') --list --file --json --plain --no-animation --zero-based $search" ;;
                match) words="${players#human } --games --seed --openings --save --json $bots $common" ;;
                tournament) words="${players#human } --roster --games --gauntlet --seed --openings --save --json --csv $bots $common" ;;
                grade) words="${players#human } --file --count --seed --json $bots $common $boards" ;;
                bench) words="--quick --seed $search" ;;
                book) words='--discs --extra --from --sample --seed --threads --hash --help' ;;
                *) words="$commands --version $bots $common" ;;
            esac
            # These take a file, which bash completes by default.
            [[ ${typed[1]:-} =~ ^(review|book)$ && $word != -* ]] && return
            ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
    if [[ $word == *: ]]; then COMPREPLY=(); fi
    if [[ ${COMPREPLY[0]:-} == *: ]]; then compopt -o nospace; fi
}

complete -o default -F _connect4 connect4
