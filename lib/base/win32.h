/* <windows.h> on Windows, without the macros that would clash with deem's names. */
#ifndef DEEM_BASE_WIN32_H
#define DEEM_BASE_WIN32_H

#ifdef _WIN32

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

/* Relics of 16-bit pointers, which would swallow names in the rest of the amalgamation. */
#undef near
#undef far

#endif

#endif
