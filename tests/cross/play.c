/* Plays the scene on whatever this was built for, and prints the hash with which each run ends.

       play MODEL once              with the best instruction set, on one thread
       play MODEL every FILE        under every setting, and saves a snapshot near the end
       play MODEL some FILE         the same under two settings for each instruction set
       play MODEL restore FILE...   from each such snapshot on */
#include "scene.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

enum {
    STEPS = 1200,
    STEPS_AFTER_SAVING = 200,
    MOST_THREADS = 3, /* that the cast gives enough work for */
    SNAPSHOT_ROOM = 1 << 20
};

static const char *const instruction_names[] = {"best", "plain",  "sse2",   "avx2",
                                                "neon", "avx512", "simd128"};
static unsigned char snapshot[SNAPSHOT_ROOM];

static void require(bool condition, const char *what, const char *why) {
    if (!condition) {
        fprintf(stderr, "play: %s: %s\n", what, why);
        exit(1);
    }
}

static void require_of_deem(bool condition, const scene *game) {
    require(condition, "deem failed", deem_error_text(game->reasoner));
}

/* Says whether arithmetic now does as it was asked. WebAssembly never flushes. */
static bool flush_to_zero(bool on) {
#if defined(__SSE2__)
    const unsigned flush_results_and_operands = 0x8040;
    _mm_setcsr(on ? _mm_getcsr() | flush_results_and_operands
                  : _mm_getcsr() & ~flush_results_and_operands);
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)on << 24));
#endif
    volatile float least_normal = 0x1p-126F;
    return (least_normal / 2 == 0) == on;
}

/* So that a target with no threads still splits the work. */
static void run_tasks_backwards(void *user, deem_task task, void *data, size_t count) {
    (void)user;
    while (count-- > 0) {
        task(data, count);
    }
}

static bool target_has(deem_config config) {
    config.size = sizeof config;
    deem_reasoner *reasoner = deem_reasoner_create(&config);
    deem_reasoner_destroy(reasoner);
    return reasoner != NULL;
}

static void play_steps(scene *game, size_t steps) {
    while (steps-- > 0) {
        require_of_deem(scene_step(game), game);
    }
}

static void print_hash_and_close(scene *game, const char *label) {
    uint64_t hash = 0;
    require_of_deem(deem_reasoner_hash(game->reasoner, &hash) == DEEM_OK, game);
    printf("%016" PRIx64 " %s\n", hash, label);
    scene_close(game);
}

static void write_snapshot(const scene *game, const char *path) {
    size_t size = 0;
    require_of_deem(deem_reasoner_save(game->reasoner, DEEM_SNAPSHOT_PORTABLE, snapshot,
                                       sizeof snapshot, &size) == DEEM_OK,
                    game);
    FILE *file = fopen(path, "wb");
    require(file && fwrite(snapshot, 1, size, file) == size && fclose(file) == 0, path,
            "cannot write it");
}

/* `save_path` may be NULL. */
static void play_whole(const char *model, deem_config config, const char *label,
                       const char *save_path) {
    scene game;
    config.seed = 2024;
    require_of_deem(scene_open(&game, config, model), &game);
    scene_populate(&game, SCENE_MOST_ACTORS);
    play_steps(&game, STEPS - STEPS_AFTER_SAVING);
    if (save_path) {
        write_snapshot(&game, save_path);
    }
    play_steps(&game, STEPS_AFTER_SAVING);
    print_hash_and_close(&game, label);
}

static void play_from(const char *model, const char *path) {
    FILE *file = fopen(path, "rb");
    require(file != NULL, path, "cannot read it");
    size_t size = fread(snapshot, 1, sizeof snapshot, file);
    fclose(file);
    scene game;
    require_of_deem(scene_open(&game, (deem_config){0}, model), &game);
    require_of_deem(deem_reasoner_restore(game.reasoner, snapshot, size, &game.binding) == DEEM_OK,
                    &game);
    play_steps(&game, STEPS_AFTER_SAVING);
    print_hash_and_close(&game, path);
}

static void play_setting(const char *model, deem_config config, bool flushing,
                         const char *save_path) {
    config.parallel_for = target_has(config) ? NULL : run_tasks_backwards;
    char label[64];
    snprintf(label, sizeof label, "%s, %" PRIu32 " %s, flush-to-zero %s",
             instruction_names[config.instruction_set], config.thread_count,
             config.parallel_for ? "tasks" : "threads", flushing ? "on" : "off");
    play_whole(model, config, label, save_path);
}

/* Short of `every` setting, it plays the most threads without flushing, and one thread with it. */
static void play_settings(const char *model, bool every, const char *save_path) {
    for (int flushing = 0; flushing < 2 && flush_to_zero(flushing); flushing++) {
        for (int set = DEEM_INSTRUCTIONS_PLAIN; set <= DEEM_INSTRUCTIONS_SIMD128; set++) {
            deem_config config = {.instruction_set = (deem_instruction_set)set};
            if (!target_has(config)) {
                continue;
            }
            for (uint32_t threads = 1; threads <= MOST_THREADS; threads++) {
                config.thread_count = threads;
                if (every || threads == (flushing ? 1 : MOST_THREADS)) {
                    play_setting(model, config, flushing, save_path);
                }
            }
        }
    }
}

int main(int argc, char **argv) {
    const char *mode = argc > 2 ? argv[2] : "";
    bool every = strcmp(mode, "every") == 0;
    if (strcmp(mode, "once") == 0 && argc == 3) {
        play_whole(argv[1], (deem_config){0}, "once", NULL);
    } else if ((every || strcmp(mode, "some") == 0) && argc == 4) {
        play_settings(argv[1], every, argv[3]);
    } else {
        require(strcmp(mode, "restore") == 0 && argc > 3, "usage",
                "play MODEL (once | every FILE | some FILE | restore FILE...)");
        for (int i = 3; i < argc; i++) {
            play_from(argv[1], argv[i]);
        }
    }
    return 0;
}
