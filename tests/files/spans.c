/* Each number of a model keeps the text that it came from, however it was linked. */
#include "base/hash.h"
#include "link/link.h"
#include "reasoner/reasoner.h"
#include "suites.h"
#include "json/document.h"

enum {
    MOST_FOUND = 100
};

typedef struct found_number {
    char text[32]; /* what its span covers */
    const deem_key_rule *key;
    const char *file;
    deem_written_number number;
    const deem_draft *draft;
    const void *linked;
} found_number;

static found_number found[MOST_FOUND];
static size_t found_count;

static void note_numbers(void *user, const deem_setting *setting, const deem_draft *draft,
                         const void *linked) {
    (void)user;
    const game_file *file = world.files;
    while (file < world.files + world.file_count && strcmp(file->path, setting->place.file) != 0) {
        file++;
    }
    for (size_t i = 0; i < setting->value.count; i++) {
        deem_span span = setting->value.numbers[i].span;
        REQUIRE(found_count < MOST_FOUND && span.offset + span.length <= file->size);
        found[found_count] = (found_number){
            "", setting->key, setting->place.file, setting->value.numbers[i], draft, linked};
        (void)snprintf(found[found_count++].text, sizeof found->text, "%.*s", (int)span.length,
                       file->bytes ? file->bytes + span.offset : "");
    }
}

static void find_numbers(void) {
    found_count = 0;
    for (size_t i = 0; i < ai->sources.count; i++) {
        const deem_source *source = ((const deem_source *const *)ai->sources.items)[i];
        deem_model_visit_numbers(ai->model, source, note_numbers, NULL);
    }
}

static const found_number *number_written(const char *text) {
    size_t i = 0;
    while (i < found_count && strcmp(found[i].text, text) != 0) {
        i++;
    }
    REQUIRE_MSG(i < found_count, "no span holds %s", text);
    return &found[i];
}

static size_t count_json_numbers(const deem_json *value) {
    size_t count = value->type == DEEM_JSON_NUMBER;
    for (const deem_json *item = deem_json_first(value); item; item = item->next) {
        count += count_json_numbers(item);
    }
    return count;
}

START_TEST(every_number_of_every_key_has_its_span_once) {
    deem_text text = text_of_file(source_path("tests/files/every_key/model.json").text);
    game_save_bytes(&world, "m.json", text.bytes, text.length);
    REQUIRE_OK(ai, deem_load_file(ai, "m.json"));
    find_numbers();
    for (size_t i = 0; i < found_count; i++) {
        const found_number *each = &found[i];
        REQUIRE_MSG(*each->text && strtod(each->text, NULL) == each->number.value, "%s",
                    each->text);
        for (size_t j = 0; j < i; j++) {
            REQUIRE(found[j].number.span.offset != each->number.span.offset);
        }
        const deem_key_rule *key = each->key;
        if (key && key->field) {
            ck_assert_float_eq(
                (float)deem_key_get(
                    key, each->draft->element == DEEM_ELEMENT_CURVE
                             ? (const void *)&((const deem_named_curve *)each->linked)->shape
                             : each->linked),
                (float)each->number.value);
        }
    }
    deem_document document;
    deem_faults faults;
    deem_document_init(&document, &heap.allocator);
    deem_faults_init(&faults, &heap.allocator);
    const deem_json *top = deem_document_read(&document, "m", text.bytes, text.length, &faults);
    ck_assert_uint_eq(found_count + 1, count_json_numbers(top)); /* "version" is the other */
    deem_document_free(&document);
    deem_text_free(&text);
}
END_TEST

START_TEST(merged_considerations_and_curves_keep_each_span) {
    game_save(&world, "a.json",
              "\xef\xbb\xbf{'include': ['b.json'], // \xc3\xa9\r\n"
              " 'profiles': {'a': {'options': [{'name': 'one', 'considerations': [\r\n"
              "  {'input': 'agent.x', 'range': [0, 50], 'curve': {'type': 'sine', 'slope': 0.5}}"
              "]}]}}}");
    game_save(&world, "b.json",
              "{'profiles': {'b': {'options': [{'name': 'two', 'considerations': [\n"
              "  {'input': 'agent.x', 'range': [0, 5e1], 'curve': {'type': 'sine', 'slope': 0.50}}"
              "]}]}}}");
    REQUIRE_OK(ai, deem_load_file(ai, "a.json"));
    find_numbers();
    const deem_option *option = deem_model_profile(ai->model, deem_hash_text("a"))->options;
    const deem_consideration *merged = option->group->members[0];
    ck_assert_uint_eq(found_count, 6);
    REQUIRE(number_written("50")->linked == merged && number_written("5e1")->linked == merged);
    REQUIRE(number_written("0.5")->linked == merged->written_curve);
    REQUIRE(number_written("0.50")->linked == merged->written_curve);
    ck_assert_str_eq(number_written("50")->file, "a.json");
    ck_assert_str_eq(number_written("5e1")->file, "b.json");
    ck_assert_str_eq(deem_draft_text(number_written("5e1")->draft->parent, "name"), "two");
}
END_TEST

START_TEST(each_number_in_a_formula_has_its_span) {
    game_save(
        &world, "m.json",
        "{'inputs': {'near': '= agent.\\u00e9 \\/ 1.5'},"
        " 'trees': {'t': {'sequence': [{'check': '= near > 2.5'}, {'wait': '= random(3, 4e0)'},"
        "   {'do': 'walk', 'bind': {'a': '= -5'}, 'args': {'text': '= 9'}},"
        "   {'random': [{'set': 'agent.a', 'to': '= 6'}], 'weights': ['= 7']}]}},"
        " 'profiles': {'p': {'options': [{'name': 'o', 'weight': '= 7', 'rank': '= 8'}]}}}");
    REQUIRE_OK(ai, deem_load_file(ai, "m.json"));
    find_numbers();
    ck_assert_uint_eq(found_count, 9);
    for (size_t i = 0; i < found_count; i++) {
        REQUIRE_MSG(*found[i].text && strtod(found[i].text, NULL) == found[i].number.value,
                    "%g has the span \"%s\"", found[i].number.value, found[i].text);
        for (size_t j = 0; j < i; j++) {
            REQUIRE(found[j].number.span.offset != found[i].number.span.offset);
        }
    }
    REQUIRE(number_written("8")->linked == ai->model->profiles->options->rank_formula);
}
END_TEST

START_TEST(spans_follow_a_reload_and_a_shared_file_counts_once) {
    game_save(&world, "one.json", "{'include': ['shared.json']}");
    game_save(&world, "two.json", "{'include': ['shared.json']}");
    save_constant("shared.json", "c", "0.25", "");
    REQUIRE_OK(ai, deem_load_file(ai, "one.json"));
    REQUIRE_OK(ai, deem_load_file(ai, "two.json"));
    save_constant("shared.json", "c", "0.125", "'description': 'this moves it',");
    REQUIRE_OK(ai, deem_load_changes(ai, NULL));
    find_numbers();
    ck_assert_uint_eq(found_count, 1);
    ck_assert_str_eq(found->text, "0.125");
}
END_TEST

START_TEST(a_number_from_c_has_an_empty_span) {
    deem_source *source = deem_source_create(ai, "built");
    deem_source_begin(source, DEEM_ELEMENT_CLAIM, "seat");
    deem_source_set_number(source, "agents", 2);
    deem_source_end(source);
    REQUIRE_OK(ai, deem_load_source(ai, source));
    find_numbers();
    ck_assert_uint_eq(found_count, 1);
    ck_assert_uint_eq(found->number.span.length, 0);
}
END_TEST

void add_span_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "spans");
    tcase_add_test(tests, every_number_of_every_key_has_its_span_once);
    tcase_add_test(tests, merged_considerations_and_curves_keep_each_span);
    tcase_add_test(tests, each_number_in_a_formula_has_its_span);
    tcase_add_test(tests, spans_follow_a_reload_and_a_shared_file_counts_once);
    tcase_add_test(tests, a_number_from_c_has_an_empty_span);
}
