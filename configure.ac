AC_PREREQ([2.69])
AC_INIT([libir], [0.1.0])
AC_CONFIG_SRCDIR([src/base/arena.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
dnl The makefiles use GNU make's pattern rules and functions.
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

dnl A release tarball holds the generated lexers and parsers; a checkout does not.
AS_IF([test -f "$srcdir/.tarball"], [is_checkout=no], [is_checkout=yes])
IR_GENERATOR([RE2C], [re2c], [1.2])
IR_GENERATOR([BISON], [bison], [3.6])

AC_PROG_CC
LT_INIT
AC_SEARCH_LIBS([cos], [m])
AC_SEARCH_LIBS([pthread_create], [pthread])

m4_ifndef([PKG_CHECK_MODULES],
  [m4_fatal([pkg-config is missing; install it (Debian: apt install pkg-config)])])
PKG_PROG_PKG_CONFIG
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11], [],
  [AC_MSG_ERROR([Jansson is missing; install it (Debian: apt install libjansson-dev)])])

AC_ARG_ENABLE([unit-tests],
  [AS_HELP_STRING([--disable-unit-tests], [leave out the tests that need cmocka])],
  [], [enable_unit_tests=yes])
AS_IF([test "$enable_unit_tests" = yes],
  [PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
    [AC_MSG_ERROR([cmocka is missing; install it (Debian: apt install libcmocka-dev) or pass --disable-unit-tests])])])
AM_CONDITIONAL([UNIT_TESTS], [test "$enable_unit_tests" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [make warnings errors (the default in a checkout)])],
  [], [enable_werror=$is_checkout])
AS_IF([test "$enable_werror" = yes], [WERROR_CFLAGS=-Werror])
AC_SUBST([WERROR_CFLAGS])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers@<:@=thread@:>@],
    [build with ASan and UBSan, and check the IR after each pass; or build with TSan])])
AS_CASE([$enable_sanitizers],
  [yes], [SANITIZER_CFLAGS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -DIR_CHECK_INVARIANTS"],
  [thread], [SANITIZER_CFLAGS=-fsanitize=thread])
AC_SUBST([SANITIZER_CFLAGS])

AC_CONFIG_FILES([Makefile src/api/libir.pc])
AC_OUTPUT
