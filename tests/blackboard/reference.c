/* Plays random operations on two boards, the second the parent of the first, and on two plain lists
   that say what the boards should hold. */
#include "suites.h"
#include <string.h>

enum {
    MOST_KEYS = 70,
    STEPS = 3000
};

typedef struct item {
    deem_key key;
    deem_type type;
    size_t size; /* of a string or bytes */
    union {
        bool boolean;
        int64_t integer;
        float number;
        uint64_t id;
        deem_vec3 vec3;
        void *pointer;
        char bytes[40];
    } as;
} item;

typedef struct list {
    deem_blackboard *real;
    const struct list *parent;
    size_t count;
    item items[MOST_KEYS];
} list;

static size_t index_of(const list *in, deem_key key) {
    size_t i = 0;
    while (i < in->count && in->items[i].key.hash != key.hash) {
        i++;
    }
    return i;
}

static void list_set(list *to, const item *value) {
    size_t i = index_of(to, value->key);
    to->count += i == to->count;
    to->items[i] = *value;
}

static const item *list_read(const list *from, deem_key key) {
    size_t i = index_of(from, key);
    if (i < from->count) {
        return &from->items[i];
    }
    return from->parent ? list_read(from->parent, key) : NULL;
}

static item random_item(random_source *random, deem_key key, bool numbers_only) {
    item value;
    memset(&value, 0, sizeof value);
    value.key = key;
    value.type = (deem_type)(1 + random_below(random, numbers_only ? 5 : 8));
    if (value.type == DEEM_TYPE_BOOL) {
        value.as.boolean = random_chance(random, 0.5);
    } else if (value.type == DEEM_TYPE_FLOAT) {
        value.as.number = random_between(random, -9, 9);
    } else if (value.type == DEEM_TYPE_VEC3) {
        value.as.vec3 = (deem_vec3){1, -2, random_between(random, -9, 9)};
    } else if (value.type == DEEM_TYPE_POINTER) {
        value.as.pointer = random_chance(random, 0.5) ? random : NULL;
    } else if (value.type == DEEM_TYPE_STRING || value.type == DEEM_TYPE_BYTES) {
        value.size = random_below(random, 4) * 11; /* few sizes and letters, so that some repeat */
        memset(value.as.bytes, 'a' + (int)random_below(random, 2), value.size);
    } else {
        value.as.id = random_bits(random);
    }
    return value;
}

static deem_result real_set(deem_blackboard *to, const item *value) {
    switch (value->type) {
    case DEEM_TYPE_BOOL:
        return deem_blackboard_set_bool(to, value->key, value->as.boolean);
    case DEEM_TYPE_INT:
        return deem_blackboard_set_int(to, value->key, value->as.integer);
    case DEEM_TYPE_FLOAT:
        return deem_blackboard_set_float(to, value->key, value->as.number);
    case DEEM_TYPE_ID:
        return deem_blackboard_set_id(to, value->key, value->as.id);
    case DEEM_TYPE_VEC3:
        return deem_blackboard_set_vec3(to, value->key, &value->as.vec3);
    case DEEM_TYPE_STRING:
        return deem_blackboard_set_string(to, value->key, value->as.bytes);
    case DEEM_TYPE_BYTES:
        return deem_blackboard_set_bytes(to, value->key, value->as.bytes, value->size);
    case DEEM_TYPE_POINTER:
        return deem_blackboard_set_pointer(to, value->key, value->as.pointer);
    case DEEM_TYPE_NONE:
        break;
    }
    return DEEM_ERROR_ARGUMENT;
}

/* Tries every getter: just one may answer for a key that is there, and none for one that is not. */
static item real_read(const deem_blackboard *from, deem_key key) {
    item value;
    memset(&value, 0, sizeof value);
    value.type = deem_blackboard_type(from, key);
    const char *string = NULL;
    const void *bytes = NULL;
    const deem_result results[] = {
        [DEEM_TYPE_BOOL] = deem_blackboard_get_bool(from, key, &value.as.boolean),
        [DEEM_TYPE_INT] = deem_blackboard_get_int(from, key, &value.as.integer),
        [DEEM_TYPE_FLOAT] = deem_blackboard_get_float(from, key, &value.as.number),
        [DEEM_TYPE_ID] = deem_blackboard_get_id(from, key, &value.as.id),
        [DEEM_TYPE_VEC3] = deem_blackboard_get_vec3(from, key, &value.as.vec3),
        [DEEM_TYPE_STRING] = deem_blackboard_get_string(from, key, &string),
        [DEEM_TYPE_BYTES] = deem_blackboard_get_bytes(from, key, &bytes, &value.size),
        [DEEM_TYPE_POINTER] = deem_blackboard_get_pointer(from, key, &value.as.pointer),
    };
    deem_result refusal = value.type ? DEEM_ERROR_WRONG_TYPE : DEEM_ERROR_MISSING;
    for (size_t type = DEEM_TYPE_BOOL; type < COUNT_OF(results); type++) {
        REQUIRE(results[type] == (type == value.type ? DEEM_OK : refusal));
    }
    if (string) {
        bytes = string;
        value.size = strlen(string);
    }
    REQUIRE(value.size < sizeof value.as.bytes);
    if (bytes) {
        memcpy(value.as.bytes, bytes, value.size);
    }
    return value;
}

static void require_same_value(const list *expected, deem_key key) {
    const item *wanted = list_read(expected, key);
    item found = real_read(expected->real, key);
    REQUIRE(found.type == (wanted ? wanted->type : DEEM_TYPE_NONE));
    REQUIRE(!wanted || found.size == wanted->size);
    REQUIRE(!wanted || memcmp(found.as.bytes, wanted->as.bytes, sizeof found.as.bytes) == 0);
}

static void require_same_order(const list *expected) {
    size_t count = 0;
    deem_key key;
    for (size_t cursor = 0; deem_blackboard_next(expected->real, &cursor, &key); count++) {
        REQUIRE(count < expected->count && key.hash == expected->items[count].key.hash);
    }
    REQUIRE(count == expected->count);
}

/* Whether a change happened: it must, unless an allocation was refused. */
static bool happened(deem_result result) {
    REQUIRE(result == (memory.refusals ? DEEM_ERROR_MEMORY : DEEM_OK));
    return result == DEEM_OK;
}

static void play_erase(list *from, deem_key key) {
    size_t i = index_of(from, key);
    bool held = i < from->count;
    REQUIRE(deem_blackboard_erase(from->real, key) == (held ? DEEM_OK : DEEM_ERROR_MISSING));
    if (held) {
        from->count--;
        memmove(&from->items[i], &from->items[i + 1], (from->count - i) * sizeof(item));
    }
}

static void play_copy(list *to, const list *from) {
    if (happened(deem_blackboard_copy(to->real, from->real))) {
        for (size_t i = 0; i < from->count; i++) {
            item value = from->items[i];
            list_set(to, &value);
        }
    }
}

static void play_step(random_source *random, list lists[2], const item *value) {
    list *target = &lists[random_below(random, 2)];
    size_t operation = random_below(random, 200);
    counting_allocator_fail(&memory, random_chance(random, 0.3) ? 1 + random_below(random, 4) : 0);
    if (operation < 120) {
        if (happened(real_set(target->real, value))) {
            list_set(target, value);
        }
    } else if (operation < 180) {
        play_erase(target, value->key);
    } else if (operation < 198) {
        play_copy(target, &lists[random_below(random, 2)]);
    } else if (happened(deem_blackboard_clear(target->real))) {
        target->count = 0;
    }
}

/* The counts of keys lie on both sides of where a board begins to index, and to stage on the
   heap. */
START_TEST(boards_match_a_plain_list_under_random_operations_and_failures) {
    static const size_t key_counts[] = {3, 8, 9, 20, MOST_KEYS};
    size_t key_count = key_counts[_i / 2];
    random_source random = {(uint64_t)_i};
    list lists[2] = {{.real = board, .parent = &lists[1]}, {.real = other}};
    SUCCEEDS(deem_blackboard_set_parent(board, other));
    for (size_t step = 0; step < STEPS; step++) {
        item value = random_item(&random, (deem_key){random_below(&random, key_count)}, _i % 2);
        play_step(&random, lists, &value);
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            require_same_order(&lists[i]);
            require_same_value(&lists[i], value.key);
            for (size_t sample = 0; sample < 4; sample++) {
                require_same_value(&lists[i], (deem_key){random_below(&random, key_count)});
            }
        }
    }
}
END_TEST

void add_reference_suite(SRunner *runner) {
    TCase *tests = add_board_suite(runner, "reference");
    tcase_add_loop_test(tests, boards_match_a_plain_list_under_random_operations_and_failures, 0,
                        10);
}
