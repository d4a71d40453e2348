/* The row wasm-targets, which wasm.sh builds for WebAssembly and runs under Node. */
#include "targets.h"

int main(void) {
    targets_setup setup = {.agents = TARGETS_AGENTS, .targets = TARGETS_EACH};
    bench_contest contest = {.name = "wasm-targets", .unit = "agent", .checksum = TARGETS_CHECKSUM};
    setup.config.instruction_set = DEEM_INSTRUCTIONS_PLAIN;
    bench_enter(&contest, targets_library(setup, "plain C", NULL));
    setup.config.instruction_set = DEEM_INSTRUCTIONS_SIMD128;
    bench_enter(&contest, targets_library(setup, "SIMD128", NULL));
    targets_play(&(bench_options){.rounds = 7}, &contest);
    return 0;
}
