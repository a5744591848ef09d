# Bash completion for limn. The commands, their options and the options' values come from --help.
# shellcheck shell=bash

_limn_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_limn() {
    local limn=${1/#\~/$HOME} word=$2 option=$3 help value
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        help=$("$limn" --help 2>/dev/null | sed -n '/^Examples:/q; s/^  \([a-z][a-z]*\) .*/\1/p')
        _limn_offer "$help --help --version" "$word"
        return
    fi

    # A line for each option, such as "-o --output FILE".
    help=$("$limn" "${COMP_WORDS[1]}" --help 2>/dev/null |
        sed -nE 's/^  ((-.), )?(--[^ ]+( [^ ]+)?).*/\2 \3/p')
    # Bash splits --name=value into three words.
    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
    local line words
    while read -r line; do
        read -ra words <<<"$line"
        [[ $option == -* && " $line" == *" $option "* && ${words[-1]} != -* ]] && value=${words[-1]}
    done <<<"$help"

    case $value in
    '') if [[ $word == -* ]]; then
        _limn_offer "$(grep -oE ' --[^ ]+' <<<"$help") --help" "$word"
    else
        compopt -o default
    fi ;;
    FILE) compopt -o default ;;
    DIR) compopt -o dirnames ;;
    *'|'*) _limn_offer "$(tr '|' '\n' <<<"$value" | grep -v '[[:upper:]]')" "$word" ;;
    esac
}

complete -F _limn limn
