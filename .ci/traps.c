/* Preloaded into a program, this turns on the floating-point traps that debug builds of games do.
 */
#define _GNU_SOURCE
#include <fenv.h>
#include <stdlib.h>

__attribute__((constructor)) static void turn_traps_on(void) {
    if (feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW) < 0) {
        abort();
    }
}
