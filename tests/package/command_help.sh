#!/bin/sh
# The installed man page and Bash completion know every command and option that --help lists.
# shellcheck source=tests/package/setup.sh
. "$(dirname "$0")/setup.sh"

install_limn
export LC_ALL=C PATH="$prefix/bin:$PATH"

groff -man -ww -Tascii -P-cbou -rLL=400n "$prefix/share/man/man1/limn.1" 2>warnings.txt |
    tr -s ' \n' ' ' >page.txt
[ ! -s warnings.txt ] || fail "$(cat warnings.txt)"

# offers WORD... prints what Bash would offer for the last word after "limn".
offers() {
    bash -c '. "$0" && compopt() { echo "($2)"; } && COMP_WORDS=(limn "$@") COMP_CWORD=$# &&
        _limn limn "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"' \
        "$prefix/share/bash-completion/completions/limn" "$@" | xargs
}

# expect OFFERS WORD...
expect() {
    expected=$1
    shift
    [ "$(offers "$@")" = "$expected" ] || fail "limn $*: offered '$(offers "$@")', not '$expected'"
}

expect render ren
expect '--field --frames --frame --first-frame --fps --format' render shapes.frag --f
expect 'cpu gl' render --device ''
expect gl render --device = g
expect bands render --style b
expect 'fit page' trace --view ''
expect 'html frag' export --format ''
expect 'png pfm' bake --format ''
expect 'mm m' trace --unit m
expect '--field --frame --first-frame --fps --format' probe --f
expect --port view --por
expect '' render --size ''
expect '(default)' render --stats ''
expect '(default)' render -o ''
expect '(dirnames)' render -I ''
expect '' nonsense --f

for command in render view probe export trace bake atlas; do
    expect "$command" "$command"
    limn "$command" --help | grep -vE '^(Usage:|[A-Z][a-z ]*:$)' | tr -s ' ' >help.txt
    while read -r line; do
        grep -qF -e "$line" page.txt || fail "the man page lacks: $line"
    done <help.txt
    options=$(awk '$1 ~ /^-.,$/ { print $2 } /^ --[a-z-]* / { print $1 }' help.txt | xargs)
    expect "$options --help" "$command" --
done
