#ifndef DEEM_TESTS_FILES_SUITES_H
#define DEEM_TESTS_FILES_SUITES_H

#include "base/memory.h"
#include "base/text.h"
#include "game.h"
#include "support/support.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void add_bad_file_suite(SRunner *runner);
void add_document_suite(SRunner *runner);
void add_include_suite(SRunner *runner);
void add_limit_suite(SRunner *runner);
void add_many_suite(SRunner *runner);
void add_memory_suite(SRunner *runner);
void add_reading_suite(SRunner *runner);
void add_reload_suite(SRunner *runner);
void add_span_suite(SRunner *runner);
void add_version_suite(SRunner *runner);
void add_watch_suite(SRunner *runner);

/* Fresh for each test of a suite from add_game_suite(), which also checks for leaks. */
extern game world;
extern counting_allocator heap;
extern deem_reasoner *ai;

TCase *add_game_suite(SRunner *runner, const char *name);

/* Replaces `ai` with a reasoner that reads the file system. */
void use_real_files(void);

/* What the model's curve of that name gives for 0.5; NaN if it has none. */
float middle_of(const char *curve);

/* Saves a model whose one curve has this constant value, after any `more` keys. */
void save_constant(const char *path, const char *curve, const char *value, const char *more);

/* The load must fail for faults, with exactly this text, in which ' stands for ". */
#define REQUIRE_REFUSAL(call, expected) require_refusal_at(__FILE__, __LINE__, call, expected)
void require_refusal_at(const char *file, int line, deem_result result, const char *expected);

/* Empty, on malloc. */
deem_text new_text(void);

/* All of a file that must exist. */
deem_text text_of_file(const char *path);
void write_real_file(const char *path, const char *text);

#endif
