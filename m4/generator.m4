dnl IR_GENERATOR(VARIABLE, program, oldest version)
dnl Finds a program that writes sources. Only a checkout needs it.
AC_DEFUN([IR_GENERATOR], [
  AC_ARG_VAR([$1], [the $2 program])
  AC_CHECK_PROG([$1], [$2], [$2])
  AS_IF([test $is_checkout = yes], [
    AS_IF([test -z "$$1"], [AC_MSG_ERROR([$2 is missing; install it (Debian: apt install $2)])])
    AC_MSG_CHECKING([the version of $2])
    ir_version=$($$1 --version 2>/dev/null | sed -n '1s/.* \([[0-9]][[0-9.]]*\).*/\1/p')
    AC_MSG_RESULT([${ir_version:=unknown}])
    AS_VERSION_COMPARE([${ir_version#unknown}], [$3],
      [AC_MSG_ERROR([$2 $3 or later is needed, and the version of '$$1' is $ir_version; set $1 to another])])])
  : "${$1:=$2}"])
