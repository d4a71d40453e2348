#include "base/text.h"
#include "base/json_writer.h"
#include "base/nearest.h"
#include "suites.h"
#include <locale.h>
#include <math.h>
#include <string.h>

START_TEST(formatting_is_whole_at_every_length) {
    for (int width = 1; width < 600; width++) {
        deem_text text;
        deem_text_init(&text, &memory.allocator);
        deem_text_add(&text, "<");
        deem_text_format(&text, "%*d", width, 7);
        REQUIRE(text.length == (size_t)width + 1 && strlen(text.bytes) == text.length);
        REQUIRE(text.bytes[0] == '<' && text.bytes[width] == '7');
        deem_text_free(&text);
    }
}
END_TEST

START_TEST(a_text_that_ran_short_keeps_what_it_had_until_it_is_cleared) {
    deem_text text;
    deem_text_init(&text, &memory.allocator);
    deem_text_add(&text, "kept");
    counting_allocator_fail(&memory, 1);
    deem_text_format(&text, "%1000d", 1);
    deem_text_add(&text, "ignored");
    ck_assert(text.failed);
    ck_assert_str_eq(deem_text_string(&text), "kept");
    deem_text_clear(&text);
    deem_text_add(&text, "again");
    ck_assert_str_eq(deem_text_string(&text), "again");
    deem_text_free(&text);
}
END_TEST

START_TEST(any_bytes_become_valid_json_and_safe_terminal_text) {
    static const char *const cases[][3] = {
        {"caf\xc3\xa9 \xf0\x9f\x90\x89", "\"caf\xc3\xa9 \xf0\x9f\x90\x89\"",
         "caf\xc3\xa9 \xf0\x9f\x90\x89"},
        {"a\"b\\", "\"a\\\"b\\\\\"", "a\"b\\"},
        {"\n\t\x1b[", "\"\\n\\t\\u001b[\"", "\\n\\t\\u001b["},
        {"\x7f\xc2\x9b", "\"\\u007f\\u009b\"", "\\u007f\\u009b"},
        {"\xe2\x82", "\"\xef\xbf\xbd\xef\xbf\xbd\"", "\\xe2\\x82"},
    };
    deem_text text;
    deem_text_init(&text, &memory.allocator);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        deem_text_add_json(&text, cases[i][0]);
        ck_assert_str_eq(deem_text_string(&text), cases[i][1]);
        deem_text_clear(&text);
        deem_text_add_printable(&text, cases[i][0]);
        ck_assert_str_eq(deem_text_string(&text), cases[i][2]);
        deem_text_free(&text);
    }
}
END_TEST

START_TEST(overlong_forms_surrogates_and_numbers_past_unicode_are_not_utf8) {
    static const char *const bad[] = {"\x80",
                                      "\xc1\xbf",
                                      "\xc2 ",
                                      "\xe0\x9f\xbf",
                                      "\xed\xa0\x80",
                                      "\xed\xbf\xbf",
                                      "\xf0\x8f\xbf\xbf",
                                      "\xf4\x90\x80\x80",
                                      "\xf8\x88\x80\x80"};
    static const char *const good[] = {
        "\x7f",         "\xc2\x80",         "\xe0\xa0\x80",    "\xed\x9f\xbf",
        "\xee\x80\x80", "\xf0\x90\x80\x80", "\xf4\x8f\xbf\xbf"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        ck_assert_uint_eq(deem_utf8_length(bad[i], strlen(bad[i])), 0);
    }
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        ck_assert_uint_eq(deem_utf8_length(good[i], strlen(good[i])), strlen(good[i]));
        ck_assert_uint_eq(deem_utf8_length(good[i], strlen(good[i]) - 1), 0);
    }
}
END_TEST

/* On a machine with no German locale, both rounds are in the C locale. */
START_TEST(numbers_are_written_alike_in_any_locale) {
    static const struct {
        double value;
        int digits;
        const char *text;
    } cases[] = {{0.1F, 9, "0.100000001"}, {-1.5e-300, 17, "-1.5000000000000001e-300"},
                 {1e30, 9, "1e+30"},       {12, 9, "12"},
                 {-INFINITY, 9, "-inf"},   {-NAN, 9, "nan"}};
    setlocale(LC_ALL, _i ? "de_DE.UTF-8" : "C");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        deem_digits number = deem_number_text(cases[i].value, cases[i].digits);
        ck_assert_str_eq(number.text, cases[i].text);
    }
    setlocale(LC_ALL, "C");
}
END_TEST

START_TEST(a_swap_of_neighbours_is_one_edit) {
    ck_assert_uint_eq(deem_edit_distance("slpoe", "slope", 3), 1);
    ck_assert_uint_eq(deem_edit_distance("kitten", "sitting", 3), 3);
    ck_assert_uint_eq(deem_edit_distance("kitten", "sitting", 1), 2);
    ck_assert_uint_eq(deem_edit_distance("", "ab", 3), 2);
    ck_assert_uint_eq(deem_edit_distance("Ab", "ab", 3), 1);
}
END_TEST

static const char *suggestion_for(const char *wanted) {
    static const char *const names[] = {"x", "near", "fear", "linear", "y_shift", "x_shift"};
    deem_nearest nearest = {.wanted = wanted};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        deem_nearest_consider(&nearest, names[i]);
    }
    return nearest.best ? nearest.best : "nothing";
}

START_TEST(the_first_of_the_nearest_names_is_suggested_if_it_is_near) {
    ck_assert_str_eq(suggestion_for("bear"), "near");
    ck_assert_str_eq(suggestion_for("LINEAR"), "linear");
    ck_assert_str_eq(suggestion_for("xShift"), "x_shift");
    ck_assert_str_eq(suggestion_for("far_away"), "nothing");
    ck_assert_str_eq(suggestion_for("y"), "nothing");
}
END_TEST

START_TEST(every_result_has_words_of_its_own) {
    for (int a = DEEM_OK; a <= DEEM_ERROR_TOO_SMALL; a++) {
        for (int b = a + 1; b <= DEEM_ERROR_TOO_SMALL + 1; b++) {
            REQUIRE(strcmp(deem_result_text((deem_result)a), deem_result_text((deem_result)b)) !=
                    0);
        }
    }
}
END_TEST

START_TEST(the_header_and_the_package_agree_on_the_version) {
    ck_assert_str_eq(deem_version(), PACKAGE_VERSION);
}
END_TEST

START_TEST(json_has_commas_where_they_are_due_and_numbers_in_full) {
    deem_text json;
    deem_text_init(&json, &memory.allocator);
    deem_json_open(&json, NULL, '{');
    deem_json_add_string(&json, "a\"", "[");
    deem_json_add_string(&json, "b", NULL);
    deem_json_open(&json, "c", '[');
    deem_json_add_integer(&json, NULL, INT64_MIN);
    deem_json_add_count(&json, NULL, UINT64_MAX);
    deem_json_add_integer(&json, NULL, 0);
    deem_json_add_number(&json, NULL, 0.125, 2);
    deem_json_add_number(&json, NULL, (double)NAN, 2);
    deem_json_add_number(&json, NULL, -(double)INFINITY, 2);
    deem_json_close(&json, ']');
    deem_json_add_bool(&json, "d", false);
    deem_text_add(&json, "}\n");
    deem_text_add_decimal(deem_json_begin(&json, NULL), 25, 3);
    ck_assert_str_eq(deem_text_string(&json),
                     "{\"a\\\"\":\"[\",\"b\":null,\"c\":[-9223372036854775808,"
                     "18446744073709551615,0,0.12,null,\"-Infinity\"],\"d\":false}\n0.025");
    deem_text_free(&json);
}
END_TEST

START_TEST(wide_characters_take_two_columns_and_combining_marks_none) {
    ck_assert_uint_eq(deem_text_width("wolf \u00e9\u0436\u2588"), 8);
    ck_assert_uint_eq(deem_text_width("\u72fc\u304b\ud55c\uff21\U0001f43a\u26a1\U00020000"), 14);
    ck_assert_uint_eq(deem_text_width("\uff76"), 1);
    ck_assert_uint_eq(deem_text_width("e\u0301\u304b\u3099\u200d\u0e01\u0e34"), 4);
    ck_assert_uint_eq(deem_text_width("\xe7\x8b"), 2);
}
END_TEST

void add_text_suite(SRunner *runner) {
    TCase *tests = add_counted_suite(runner, "text");
    tcase_add_test(tests, formatting_is_whole_at_every_length);
    tcase_add_test(tests, a_text_that_ran_short_keeps_what_it_had_until_it_is_cleared);
    tcase_add_test(tests, any_bytes_become_valid_json_and_safe_terminal_text);
    tcase_add_test(tests, overlong_forms_surrogates_and_numbers_past_unicode_are_not_utf8);
    tcase_add_loop_test(tests, numbers_are_written_alike_in_any_locale, 0, 2);
    tcase_add_test(tests, json_has_commas_where_they_are_due_and_numbers_in_full);
    tcase_add_test(tests, wide_characters_take_two_columns_and_combining_marks_none);
    tcase_add_test(tests, a_swap_of_neighbours_is_one_edit);
    tcase_add_test(tests, the_first_of_the_nearest_names_is_suggested_if_it_is_near);
    tcase_add_test(tests, every_result_has_words_of_its_own);
    tcase_add_test(tests, the_header_and_the_package_agree_on_the_version);
}
