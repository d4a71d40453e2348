/* Included first, this makes Clang take the branches of deem that MSVC would. MinGW's headers stand
   in for Microsoft's, and need to see GNU C, so they are read before that is hidden. */
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>

#include <emmintrin.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <share.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#undef __clang__
#undef __GNUC__
#undef __MINGW32__
#undef __SSE2__
#undef __x86_64__

/* MSVC's C lacks these. */
#pragma clang poison __asm__ __attribute__ __int128 __typeof__ _Atomic max_align_t ssize_t

/* Its option /sdl, which a new project of Visual Studio has, refuses these. */
#pragma clang poison _wfopen fopen getenv sprintf sscanf strcat strcpy strerror strncat strncpy

/* Code for MSVC that computes with floats refers to this, which MinGW's library lacks. */
int _fltused;
