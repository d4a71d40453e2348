/* Hints that help GCC and Clang, and mean nothing elsewhere. */
#ifndef DEEM_BASE_COMPILER_H
#define DEEM_BASE_COMPILER_H

#include "base/arithmetic.h"

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#if defined(__MINGW32__) && !defined(__clang__)
#define DEEM_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define DEEM_PRINTF(text, first) __attribute__((format(printf, text, first)))
#endif
/* Inlined but not optimised, a kernel would need megabytes of stack for its locals. */
#ifdef __OPTIMIZE__
#define DEEM_ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define DEEM_ALWAYS_INLINE static inline
#endif
#ifdef __ELF__
#define DEEM_HIDDEN __attribute__((visibility("hidden")))
#else
#define DEEM_HIDDEN
#endif
#define DEEM_NOINLINE __attribute__((noinline))
#define DEEM_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define DEEM_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define DEEM_PREFETCH(address) __builtin_prefetch(address)
#define DEEM_UNROLL_LANES _Pragma("GCC unroll 8")
#else
#define DEEM_PRINTF(text, first)
#define DEEM_ALWAYS_INLINE static inline
#define DEEM_NOINLINE
#define DEEM_LIKELY(condition) (condition)
#define DEEM_UNLIKELY(condition) (condition)
#define DEEM_PREFETCH(address) ((void)(address))
#define DEEM_UNROLL_LANES
#endif

/* Has each loop of a function begin a cache line. Before GCC 12, this would drop other flags. */
#if defined(__GNUC__) && __GNUC__ >= 12 && !defined(__clang__) && defined(__x86_64__)
#define DEEM_ALIGNED_LOOPS __attribute__((optimize("align-loops=64")))
#else
#define DEEM_ALIGNED_LOOPS
#endif

#if defined(__SANITIZE_ADDRESS__)
#define DEEM_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define DEEM_ADDRESS_SANITIZER
#endif
#endif

/* Tell AddressSanitizer which parts of a chunk are handed out. */
#ifdef DEEM_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#define DEEM_POISON(memory, bytes) __asan_poison_memory_region(memory, bytes)
#define DEEM_UNPOISON(memory, bytes) __asan_unpoison_memory_region(memory, bytes)
#else
#define DEEM_POISON(memory, bytes) ((void)(memory), (void)(bytes))
#define DEEM_UNPOISON(memory, bytes) ((void)(memory), (void)(bytes))
#endif

/* The place of the lowest bit that is set. There must be one. */
static inline size_t deem_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (size_t)__builtin_ctzll(bits);
#else
    size_t index = 0;
    while (!(bits >> index & 1)) {
        index++;
    }
    return index;
#endif
}

#endif
