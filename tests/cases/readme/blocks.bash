# Sourced by the cases here. It splits the README into its `sh` blocks, N.sh, each with the `text`
# block that directly follows it as N.text. The set-up scripts are left out: they start these tests.
cp -R "$SRCDIR/examples" . && chmod -R u+w examples
awk '/^```sh$/ { file = ++count ".sh"; is_adjacent = 1; next }
     /^```text$/ && is_adjacent { file = count ".text"; next }
     /^```/ { file = ""; next }
     file != "" && !/^scripts\// { print >file }
     file == "" && /./ { is_adjacent = 0 }' "$SRCDIR/README.md"

# run_blocks N.sh...: each must succeed quietly, and print its text if it has one.
run_blocks() {
    local block
    (($# > 0))
    for block; do
        bash -eu -o pipefail "$block" >printed
        [[ ! -f ${block%.sh}.text ]] || diff "${block%.sh}.text" printed
    done
}
