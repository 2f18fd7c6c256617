# needs: swiftc cc
# Arguments that share their elements have derivatives of their own, although they are not copied.
functions=(-f pair -f half -f grid -f first -f scale)
derive() {
    irdiff -f pair "$@" m.sil | irdiff -f grid "$@" | irdiff -f first "$@" |
        irdiff -f scale "$@" | irdiff -f half --wrt=0 "$@"
}
irswift shared_arguments.swift -o m.sil

derive | irdiff | iropt -O -o reverse.sil
ir2c "${functions[@]}" -f inside --header=exports.h -o exports.c reverse.sil
"$AREA/compile" reverse -DINSIDE shared_arguments.c exports.c
./reverse | tee reverse.txt

derive --mode=forward | ir2c "${functions[@]}" --header=exports.h -o exports.c
test "$(grep -c _vjp exports.h)" = 0
"$AREA/compile" forward shared_arguments.c exports.c
./forward | diff <(grep -v ^inside reverse.txt) -

sed '/^\/\/ Here/,$d' shared_arguments.swift >model.swift
ir2c "${functions[@]}" --header=d.h --swift=d.swift -o d.c reverse.sil
cc -fPIC -c d.c
swiftc -wmo -parse-as-library -module-name m -import-objc-header d.h model.swift \
    shared_arguments.main.swift d.swift d.o -lm -o main
./main
