/* Writes the models of two benchmarks, and their checksums, into the current folder, so that each
   binding times the very workloads that C does. */
#include "bench/skirmish.h"
#include "bench/targets.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FILE *create_file(const char *name, const char *suffix) {
    char path[64];
    snprintf(path, sizeof path, "%s.%s", name, suffix);
    FILE *file = fopen(path, "w");
    if (!file) {
        bench_fail(path, "cannot be written");
    }
    return file;
}

/* deem allows a comma before a closing bracket, but the parsers of other languages do not. */
static bool is_trailing_comma(const char *text) {
    char next = text[1 + strspn(text + 1, " ")];
    return *text == ',' && (next == ']' || next == '}');
}

static void write_workload(const char *name, bench_text text, long checksum) {
    FILE *model = create_file(name, "json");
    for (size_t i = 0; i < text.length; i++) {
        if (!is_trailing_comma(text.bytes + i)) {
            fputc(text.bytes[i], model);
        }
    }
    FILE *sum = create_file(name, "checksum");
    fprintf(sum, "%ld\n", checksum);
    if (fclose(model) != 0 || fclose(sum) != 0) {
        bench_fail(name, "cannot be written");
    }
    free(text.bytes);
}

int main(void) {
    bench_text targets = {0};
    targets_write_model(&targets);
    write_workload("targets", targets, TARGETS_CHECKSUM);

    static skirmish_model model;
    skirmish_set_model(&model);
    for (int formulas = 0; formulas < 2; formulas++) {
        bench_text skirmish = {0};
        skirmish_write_model(&skirmish, &model, formulas, true);
        write_workload(formulas ? "skirmish-formulas" : "skirmish", skirmish, SKIRMISH_CHECKSUM);
    }
    return 0;
}
