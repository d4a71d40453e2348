#include "suites.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

test_machine machines[8];
size_t machine_count;

void enter_machine(const test_machine *machine) {
    set_flushing(machine->flushes);
}

void leave_machine(void) {
    set_flushing(false);
}

void load_on(const test_machine *machine, deem_source *source) {
    enter_machine(machine);
    deem_result result = deem_load_source(machine->reasoner, source);
    leave_machine();
    REQUIRE_OK(machine->reasoner, result);
}

test_name numbered(const char *prefix, size_t number) {
    test_name name;
    snprintf(name.text, sizeof name.text, "%s%u", prefix, (unsigned)number);
    return name;
}

bool same_bits(float a, float b) {
    uint32_t bits[2];
    memcpy(&bits[0], &a, sizeof a);
    memcpy(&bits[1], &b, sizeof b);
    return bits[0] == bits[1] || (isnan(a) && isnan(b));
}

static deem_status idle(const deem_call *call) {
    (void)call;
    return DEEM_RUNNING;
}

static void produce_rows(const deem_call *call, deem_contexts *out) {
    const test_rows *rows = call->agent_user;
    deem_contexts_add_many(out, rows->ids, sizeof *rows->ids, rows->count);
    for (size_t i = 0; i < rows->key_count; i++) {
        deem_contexts_set_column(out, deem_key_of(numbered("k", i).text), DEEM_TYPE_FLOAT,
                                 rows->values[i], sizeof(float), rows->count);
    }
}

static void add_machine(deem_instruction_set set, const char *name, bool flushes) {
    deem_reasoner *reasoner =
        deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .instruction_set = set});
    if (!reasoner) {
        return;
    }
    const deem_action action = {DEEM_SIZE(deem_action), .name = "idle", .update = idle};
    const deem_blueprint rows = {DEEM_SIZE(deem_blueprint), .name = "rows",
                                 .produce_contexts = produce_rows};
    REQUIRE_OK(reasoner, deem_add_action(reasoner, &action));
    REQUIRE_OK(reasoner, deem_add_blueprint(reasoner, &rows));
    machines[machine_count++] = (test_machine){reasoner, name, flushes};
}

static void create_machines(void) {
    static const char *const names[][2] = {
        [DEEM_INSTRUCTIONS_PLAIN] = {"plain C", "plain C, flushing"},
        [DEEM_INSTRUCTIONS_SSE2] = {"SSE2", "SSE2, flushing"},
        [DEEM_INSTRUCTIONS_AVX2] = {"AVX2", "AVX2, flushing"},
        [DEEM_INSTRUCTIONS_NEON] = {"NEON", "NEON, flushing"},
        [DEEM_INSTRUCTIONS_AVX512] = {"AVX-512", "AVX-512, flushing"},
        [DEEM_INSTRUCTIONS_SIMD128] = {"SIMD128", "SIMD128, flushing"}};
    bool can_flush = set_flushing(true);
    leave_machine();
    machine_count = 0;
    for (size_t set = DEEM_INSTRUCTIONS_PLAIN; set < COUNT_OF(names); set++) {
        add_machine((deem_instruction_set)set, names[set][false], false);
        if (can_flush) {
            add_machine((deem_instruction_set)set, names[set][true], true);
        }
    }
#if defined(__x86_64__) || defined(__AARCH64EL__)
    REQUIRE_MSG(machine_count >= 4, "no vector kernels were found");
#endif
}

static void destroy_machines(void) {
    for (size_t i = 0; i < machine_count; i++) {
        deem_reasoner_destroy(machines[i].reasoner);
    }
}

TCase *add_machine_suite(SRunner *runner, const char *name) {
    TCase *tests = add_suite(runner, name);
    tcase_add_checked_fixture(tests, create_machines, destroy_machines);
    return tests;
}

void add_suites(SRunner *runner) {
    add_shape_suite(runner);
    add_stock_suite(runner);
    add_score_suite(runner);
    add_decision_suite(runner);
}
