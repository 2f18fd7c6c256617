# Each installed header compiles alone, as C11 and as C++20.
# needs: cc c++
for header in "$SRCDIR"/src/include/libir/*.h; do
    flags=(-fsyntax-only -Wall -Wextra -pedantic -Werror -I"$SRCDIR/src/include")
    printf '#include <libir/%s>\nint unused;\n' "${header##*/}" >user
    cc -std=c11 "${flags[@]}" -xc user
    c++ -std=c++20 "${flags[@]}" -xc++ user
done
