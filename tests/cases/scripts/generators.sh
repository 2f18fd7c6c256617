# configure refuses a bison or a re2c that is too old, unless the sources come from a tarball.
mkdir -p src/base
cp -r "$SRCDIR/configure" "$SRCDIR/build-aux" .
touch src/base/arena.c

# try BISON_VERSION RE2C_VERSION. With no compiler, configure stops just after the generators.
try() {
    printf '#!/bin/sh\necho "bison (GNU Bison) %s"\n' "$1" >bison
    printf '#!/bin/sh\necho "re2c %s"\n' "$2" >re2c
    chmod +x bison re2c
    ./configure BISON=./bison RE2C=./re2c CC=false 2>&1 | grep 'error: \(bison\|re2c\|C comp\)' || true
}
try 3.5.91 3.0
try 3.10 1.1.1
try '' 3.0
try "$(sed -n 's/^%require "\(.*\)"/\1/p' "$SRCDIR"/grammar/*.y | sort -V | head -1)" 1.2
touch .tarball
try 2.3 0.16
