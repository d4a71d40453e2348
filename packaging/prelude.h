/* Fusing a multiplication with an addition would change the bits of scores. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#endif

/* Clang does not warn of an unused inline function in a header, but does once it is pasted here. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif

/* base/threads.c asks for this too, but here that would come after the first system header. */
#if defined(__linux__) && defined(__STRICT_ANSI__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

/* So that a DLL exports deem's functions with no flag, as a shared library does elsewhere. */
#if defined(_WIN32) && !defined(DEEM_API)
#define DEEM_API __declspec(dllexport)
#endif
