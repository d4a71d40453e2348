/* Fusing a multiplication with an addition would change the bits of scores. */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

/* Clang does not warn of an unused inline function in a header, but does once it is pasted here. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif

/* base/threads.c asks for this too, but here that would come after the first system header. */
#if defined(__linux__) && defined(__STRICT_ANSI__) && !defined(_POSIX_C_SOURCE)
#define _POSIX_C_SOURCE 200809L
#endif

#define DEEM_BUILDING
