# Every keyword of C++20 may name a property, a case, a tuple's element, a parameter or a function.
# needs: cc c++
keywords='alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t
char16_t char32_t class compl concept const consteval constexpr constinit const_cast continue
co_await co_return co_yield decltype default delete do double dynamic_cast else enum explicit export
extern false float for friend goto if inline int long mutable namespace new noexcept not not_eq
nullptr operator or or_eq private protected public register reinterpret_cast requires return short
signed sizeof static static_assert static_cast struct switch template this thread_local throw true
try typedef typeid typename union unsigned using virtual void volatile wchar_t while xor xor_eq
final import module override'

# each FORMAT [SEPARATOR]: with each keyword in the place of KEY
each() {
    local separator=''
    for keyword in $keywords; do
        printf '%s%s' "$separator" "${1//KEY/$keyword}"
        separator=${2-$'\n'}
    done
    echo
}
cat >f.sil <<SIL
struct Parts {
$(each '  @_hasStorage var `KEY`: Double { get set }')
  @_hasStorage var tuple: ($(each '`KEY`: Int' ', ')) { get set }
}
enum Cases {
$(each '  case `KEY`(Double)')
}
sil [ossa] @f : \$@convention(thin) ($(each Double ', '), Parts, Cases) -> Double {
bb0($(each '%KEY : $Double' ', '), %parts : \$Parts, %cases : \$Cases):
$(each '  debug_value %KEY, let, name "KEY"')
  return %new
}
sil [ossa] @g : \$@convention(thin) (Double) -> Double {
bb0(%0 : \$Double):
  return %0
}
SIL
check() {
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only f.c
    c++ -std=c++20 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -xc++ -include f.h /dev/null
}
irdiff -f f --wrt="$(seq -s, 0 95)" f.sil | ir2c -f f --header=f.h -o f.c
check

# As a function's name, a keyword is refused, or else hidden from C++.
accepted=()
for keyword in $keywords; do
    ! ir2c -f g --name="$keyword" f.sil >/dev/null 2>&1 || accepted+=(-f g --name="$keyword")
done
ir2c "${accepted[@]}" --header=f.h -o f.c f.sil
check
