# try ARGUMENT...: shows a run of irrun on the case's SIL, with its diagnostics and any failure.
try() {
    local status=0
    echo "\$ $*"
    irrun "${INPUT%.*}.sil" "$@" 2>&1 || status=$?
    ((status == 0)) || echo "exit $status"
}
