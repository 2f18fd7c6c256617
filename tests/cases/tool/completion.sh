eval "$(probe --help=bash)"
complete_words() {
    COMP_WORDS=(probe "$@") COMP_CWORD=$#
    _probe || true
    echo "$*: ${COMPREPLY[*]}"
}
complete_words --f
complete_words --format =
complete_words --format = s
complete_words --format j
complete_words --color file
