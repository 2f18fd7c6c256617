# Runs libir's tools for the plugins, from a list of functions to the files that SwiftPM compiles.
#
# usage: sh differentiate.sh TOOLCHAIN WORK LIST C_MODULE C_FOLDER HEADER_FOLDER SWIFT_FILE IRSWIFT_ARGUMENT...
set -euf
PATH=$PATH:$1
work=$2 list=$3 module=$4 c_folder=$5 header_folder=$6 swift_file=$7
shift 7

# Each line `// KEYWORD: WORDS` of the list, as its number and the words, without a later comment.
entries() {
    tr -d '\r' <"$list" | LC_ALL=C grep -ni "^[^/]*///*[[:blank:]]*$1[[:blank:]]*:" |
        LC_ALL=C sed 's/:[^:]*:/ /; s|[[:blank:]]//.*||'
}

# refuse LINE MESSAGE...
refuse() {
    line=$1
    shift
    echo "$list:$line:1: error: $*" >&2
    exit 1
}

# An entry without its colon would pass for a remark. Prose has more words.
LC_ALL=C grep -Eni '^[^/]*//+\s*(differentiate|include)\s+[^:[:space:]]\S*(\s+(-|//).*)?\s*$' "$list" |
    while IFS=: read -r line _; do
        echo "$list:$line:1: warning: this line is ignored; put a colon after its first word" >&2
    done

entries differentiate >"$work/entries"
[ -s "$work/entries" ] || refuse 1 "no function is listed; add a line '// differentiate: NAME'"
listed=' '
while read -r line function options; do
    case ${function:+named}:$options in
    named: | named:-*) ;;
    *) refuse "$line" "expected one function, without spaces in its name, and then only options" ;;
    esac
    case $listed in
    *" $function "*) refuse "$line" "'$function' is listed twice" ;;
    esac
    listed="$listed$function "
done <"$work/entries"

# The attribute leaves an empty witness. A debug build compiles file by file, so swiftc would not see
# the registration, and would fail to differentiate the function or define its derivative twice.
refuse_attributes() {
    while read -r line function _; do
        symbol=$(irfmt -f "$function" --list "$1" 2>/dev/null </dev/null | sed -n '2s/.*@/@/p')
        if grep -A1 '^sil_differentiability_witness ' "$1" | grep -A1 -F " $symbol : " | grep -q '^}'; then
            refuse "$line" "'$function' is @differentiable, so swiftc differentiates it too;" \
                "remove the attribute, or move its body to another function and list that"
        fi
    done <"$work/entries"
}

# generate NAME REMARK IRSWIFT_ARGUMENT...: leaves NAME.code, NAME.header and NAME.registrations in the
# work folder. C has one name space, so its names hold NAME; after a word, lest they look like macros.
generate() {
    name=$1 remark=$2 stem=$work/$1
    shift 2
    irswift -o "$stem.sil" --conditions="$stem.conditions" "$@"
    refuse_attributes "$stem.sil"
    set -- # the arguments of ir2c gather here
    while read -r line function options; do
        # shellcheck disable=SC2086 # one word for each option
        irdiff -f "$function" $options -o "$stem.sil" "$stem.sil" </dev/null ||
            refuse "$line" "cannot differentiate '$function', which is listed here$remark"
        set -- "$@" -f "$function" "--name=$(printf %s "in $name $function $line" | tr -cs A-Za-z0-9 _)"
    done <"$work/entries"
    for header in $(entries include | cut -d' ' -f2-); do
        set -- "$@" "--include=$header"
    done
    iropt -O -o "$stem.sil" "$stem.sil"
    ir2c "$@" -o "$stem.code" --header="$stem.header" --swift="$stem.registrations" "$stem.sil"
    cat "$stem.conditions" >>"$stem.registrations"
}

# either DIRECTIVE SUFFIX: the debug build's file or the release build's, as the compiler will choose.
either() {
    echo "$1 DEBUG" && cat "$debug.$2" && echo '#else' && cat "$release.$2" && echo '#endif'
}

# A plugin is not told the configuration, and both share its output. Where that matters, it has both.
release=$work/$module debug=$work/${module}_debug
generate "$module" '' "$@"
mkdir -p "$header_folder"
if grep -q '^#if .DEBUG.$' "$release.conditions"; then
    generate "${module}_debug" ', as a debug build compiles it' --debug "$@"
    either '#ifdef' code >"$c_folder/derivatives.c"
    cat "$debug.header" "$release.header" >"$header_folder/derivatives.h"
    { echo "import $module" && either '#if' registrations; } >"$swift_file"
else
    cp "$release.code" "$c_folder/derivatives.c"
    cp "$release.header" "$header_folder/derivatives.h"
    { echo "import $module" && cat "$release.registrations"; } >"$swift_file"
fi
printf 'module %s {\n    header "derivatives.h"\n    link "m"\n}\n' "$module" \
    >"$header_folder/module.modulemap"
