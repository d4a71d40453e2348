AC_PREREQ([2.69])
AC_INIT([deem], [1.0.0])
AC_CONFIG_SRCDIR([include/deem/deem.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.15 foreign subdir-objects tar-ustar -Wall -Werror])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_PROG_SED
AM_PROG_AR
LT_INIT([win32-dll])
LT_LIB_M
m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config, then run autoreconf again])])
PKG_PROG_PKG_CONFIG
AC_ARG_VAR([PYTHON], [Python 3, which some of the tests need])
AC_CHECK_PROGS([PYTHON], [python3 python], [python3])

dnl DEEM_ADD_FLAGS(VARIABLE, FLAGS) appends those of FLAGS that the compiler knows.
AC_DEFUN([DEEM_ADD_FLAGS], [
deem_user_cflags=$CFLAGS
for deem_flag in $2; do
  AC_MSG_CHECKING([whether $CC accepts $deem_flag])
  CFLAGS="-Werror $deem_flag"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([[extern int declared;]])],
    [AC_MSG_RESULT([yes]); $1="$$1 $deem_flag"],
    [AC_MSG_RESULT([no])])
done
CFLAGS=$deem_user_cflags
AC_SUBST([$1])
])

dnl Fusing a multiplication with an addition would change the bits of scores.
DEEM_ADD_FLAGS([LANGUAGE_CFLAGS], [-std=c11 -ffp-contract=off])
dnl So would the x87's extra digits.
AS_CASE([$host_cpu], [i?86 | x86_64], [DEEM_ADD_FLAGS([LANGUAGE_CFLAGS], [-msse2 -mfpmath=sse])])
DEEM_ADD_FLAGS([VISIBILITY_CFLAGS], [-fvisibility=hidden])
DEEM_ADD_FLAGS([WARNING_CFLAGS], [-Wall -Wextra])

AC_ARG_ENABLE([strict],
  [AS_HELP_STRING([--enable-strict], [turn on strict warnings, as errors (GCC and Clang)])])
AS_IF([test "x$enable_strict" = xyes], [
  WARNING_CFLAGS="$WARNING_CFLAGS -Werror -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion"
  WARNING_CFLAGS="$WARNING_CFLAGS -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef"
  WARNING_CFLAGS="$WARNING_CFLAGS -Wformat=2 -Wwrite-strings -Wswitch-enum"
])

AS_CASE([$host_os],
  [mingw* | wasi*], [],
  [DEEM_ADD_FLAGS([THREAD_FLAGS], [-pthread])])

dnl MinGW's thread-local storage is in libgcc, whose DLL a game should not have to ship.
AS_CASE([$host_os], [mingw*], [AC_SUBST([RUNTIME_LDFLAGS], ["-Wc,-static-libgcc"])])

dnl DEEM_TRY_CJSON(IF-IT-FAILS) builds a program that uses as much of cJSON as deem does.
AC_DEFUN([DEEM_TRY_CJSON], [
AC_MSG_CHECKING([whether cJSON works with $CJSON_CFLAGS $CJSON_LIBS])
deem_user_cppflags=$CPPFLAGS deem_user_libs=$LIBS
CPPFLAGS="$CJSON_CFLAGS $CPPFLAGS" LIBS="$CJSON_LIBS $LIBM $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <cJSON.h>]],
    [[cJSON_Delete(cJSON_ParseWithOpts("0", 0, 1));]])],
  [deem_cjson_works=yes], [deem_cjson_works=no])
CPPFLAGS=$deem_user_cppflags LIBS=$deem_user_libs
AC_MSG_RESULT([$deem_cjson_works])
AS_IF([test $deem_cjson_works = no], [$1])
])

AC_ARG_WITH([cjson-source],
  [AS_HELP_STRING([--with-cjson-source=DIR],
    [compile DIR/cJSON.c into the library, for targets that have no cJSON package])],
  [], [with_cjson_source=no])
AS_IF([test "x$with_cjson_source" = xno], [
  PKG_CHECK_MODULES([CJSON], [libcjson], [],
    [AC_MSG_ERROR([cJSON was not found. Install it (on Debian, libcjson-dev), or give
--with-cjson-source=DIR, where DIR holds cJSON.c and cJSON.h.])])
  AC_SUBST([PC_REQUIRES], [libcjson])
  dnl The .pc files of cJSON 1.7.13 and older leave out the folder that holds the header.
  DEEM_TRY_CJSON([
    CJSON_CFLAGS="$CJSON_CFLAGS -I`$PKG_CONFIG --variable=includedir libcjson`/cjson"
    DEEM_TRY_CJSON([AC_MSG_ERROR([a program that uses cJSON does not build; config.log says why.
Set CJSON_CFLAGS and CJSON_LIBS, or give --with-cjson-source=DIR.])])])
], [
  AS_IF([test ! -f "$with_cjson_source/cJSON.c" || test ! -f "$with_cjson_source/cJSON.h"],
    [AC_MSG_ERROR([--with-cjson-source needs a folder that holds cJSON.c and cJSON.h;
"$with_cjson_source" does not.])])
  with_cjson_source=`cd "$with_cjson_source" && pwd`
  AC_CONFIG_LINKS([cjson/cJSON.c:$with_cjson_source/cJSON.c
                   cjson/cJSON.h:$with_cjson_source/cJSON.h],
    [], [with_cjson_source='$with_cjson_source'])
  CJSON_CFLAGS='-Icjson -DCJSON_HIDE_SYMBOLS'
  CJSON_LIBS=cjson/libcjson.la
])
AM_CONDITIONAL([CJSON_FROM_SOURCE], [test "x$with_cjson_source" != xno])

AC_ARG_ENABLE([studio],
  [AS_HELP_STRING([--enable-studio],
    [fail if "deem studio" cannot be built; by default it is built if its parts are there])],
  [], [enable_studio=auto])
AC_ARG_VAR([NODE], [Node.js, which bundles the studio's page])
AC_ARG_VAR([CIVETWEB_CFLAGS], [compiler flags for CivetWeb, which the studio needs])
AC_ARG_VAR([CIVETWEB_LIBS], [linker flags for CivetWeb; -lcivetweb unless given])

dnl DEEM_LACKS(WHAT) notes something that the studio needs.
AC_DEFUN([DEEM_LACKS], [deem_studio_lacks="$deem_studio_lacks
  $1"])

dnl The page's packages must be installed already, so that no build needs the network.
deem_studio_lacks=
AS_IF([test "x$enable_studio" != xno], [
  AS_CASE([$host_os], [mingw* | wasi*], [DEEM_LACKS([a POSIX system, such as Linux or macOS])])
  : "${CIVETWEB_LIBS:=-lcivetweb}"
  AC_MSG_CHECKING([for CivetWeb])
  deem_user_cppflags=$CPPFLAGS deem_user_libs=$LIBS
  CPPFLAGS="$CIVETWEB_CFLAGS $CPPFLAGS" LIBS="$CIVETWEB_LIBS $THREAD_FLAGS $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <civetweb.h>]],
      [[struct mg_request_info request = {.server_port = 0};
        return mg_get_server_ports(0, request.server_port, 0);]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     DEEM_LACKS([CivetWeb 1.15 or later (on Debian, libcivetweb-dev)])])
  CPPFLAGS=$deem_user_cppflags LIBS=$deem_user_libs
  AC_CHECK_PROGS([NODE], [node nodejs], [false])
  AS_IF([! "$NODE" --version >/dev/null 2>&1],
    [DEEM_LACKS([Node.js 18 or later (on Debian, nodejs and npm)])])
  AS_IF([test ! -d "$srcdir/tools/studio/page/node_modules/esbuild"],
    [DEEM_LACKS([the page's packages (npm ci --prefix $srcdir/tools/studio/page)])])
])
AS_IF([test "x$enable_studio" = xyes && test -n "$deem_studio_lacks"],
  [AC_MSG_ERROR([deem studio needs:$deem_studio_lacks])])
AM_CONDITIONAL([STUDIO], [test "x$enable_studio" != xno && test -z "$deem_studio_lacks"])

PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes],
  [have_check=no
   AC_MSG_NOTICE([Check was not found; only "make check" needs it])])
AM_CONDITIONAL([HAVE_CHECK], [test "x$have_check" = xyes])

AC_CONFIG_FILES([Makefile deem.pc:packaging/deem.pc.in])
AC_OUTPUT

AS_IF([test -n "$deem_studio_lacks"],
  [AC_MSG_NOTICE([all but "deem studio" will be built. For that, configure again with:$deem_studio_lacks])])
