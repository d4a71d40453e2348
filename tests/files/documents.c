/* The reader of JSON that models, scenarios and traces share. */
#include "suites.h"
#include "json/document.h"
#include <math.h>

/* macOS has no <uchar.h>. */
typedef uint_least16_t utf16_unit;

static deem_document document;
static deem_faults faults;

static void set_up(void) {
    counting_allocator_init(&heap);
    deem_document_init(&document, &heap.allocator);
    deem_faults_init(&faults, &heap.allocator);
}

static void tear_down(void) {
    deem_document_free(&document);
    deem_faults_free(&faults);
    REQUIRE_NO_LEAKS(&heap);
}

static const deem_json *read_soundly(const char *text) {
    const deem_json *top = deem_document_read(&document, "text", text, strlen(text), &faults);
    REQUIRE_MSG(top && faults.count == 0, "%s", faults.count ? faults.items[0].message : text);
    return top;
}

static uint64_t bits_of(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void require_number(const char *written, double expected) {
    deem_text text = new_text();
    deem_text_format(&text, "[%s]", written);
    const deem_json *value = read_soundly(deem_text_string(&text))->first;
    REQUIRE_MSG(value->type == DEEM_JSON_NUMBER && bits_of(value->number) == bits_of(expected),
                "%.100s was read as %a", written, value->number);
    deem_text_free(&text);
}

START_TEST(seventeen_digits_come_back_as_the_same_double) {
    random_source random = {1};
    for (int i = 0; i < 4000; i++) {
        uint64_t bits = random_bits(&random);
        double number = 0;
        memcpy(&number, &bits, sizeof number);
        number = i % 2 == 0 && isfinite(number) ? number : (double)(bits >> 11) * 0x1p-50;
        require_number(deem_number_text(number, 17).text, number);
    }
}
END_TEST

START_TEST(numbers_of_any_spelling_and_length_are_rounded_rightly) {
    require_number("-0", -0.0);
    require_number("-0.0", -0.0);
    require_number("12.0", 12);
    require_number("1E+2", 100);
    require_number("-1200e-2", -12);
    require_number("-1201e-2", -12.01);
    require_number("0.012e3", 12);
    require_number("-9007199254740992", -0x1p53);
    require_number("9007199254740995", 0x1p53 + 4);
    require_number("0.00125e3", 1.25);
    require_number("5e-324", 0x1p-1074);
    require_number("1.7976931348623157e308", 0x1.fffffffffffffp1023);
    require_number("1e-99999999999999999999999", 0);
    require_number("0e99999999999999999999999", 0);
    require_number("9007199254740993", 0x1p53);
    require_number("9007199254740993.0000000000000000000000000000000000000000000000000000001",
                   0x1p53 + 2);
    require_number("0.000000000000000000000000000000000000000000000000000000000000000000005",
                   5e-69);
    require_number("10000000000000000000000000000000000000000000000000000000000000000000000", 1e70);
}
END_TEST

START_TEST(every_escape_is_decoded) {
    const deem_json *top =
        read_soundly("{\"\\u006b\": \"\\\"\\\\\\/\\b\\f\\n\\r\\t\\u00E9\\ud83d\\ude00 it's\"}");
    ck_assert_str_eq(deem_json_member(top, "k")->string,
                     "\"\\/\b\f\n\r\t\xc3\xa9\xf0\x9f\x98\x80 it's");
}
END_TEST

START_TEST(keys_that_differ_in_case_are_two_keys) {
    const deem_json *top = read_soundly("{\"Key\": true, \"key\": false}");
    ck_assert(deem_json_member(top, "Key")->boolean && !deem_json_member(top, "key")->boolean);
    ck_assert_ptr_null(deem_json_member(top, "KEY"));
}
END_TEST

START_TEST(places_count_characters_and_every_kind_of_line_end) {
    document.first_line = 10;
    const deem_json *top =
        read_soundly("\xef\xbb\xbf{\r\n/* \r \n*/\t\"\xc3\xa9\xf0\x9f\x98\x80\": 1, \"b\":\n [2]}");
    const deem_json *first = top->first;
    const deem_json *second = first->next;
    ck_assert(top->line == 10 && top->column == 1);
    ck_assert(first->key_line == 13 && first->key_column == 4 && first->column == 10);
    ck_assert(second->key_line == 13 && second->key_column == 13);
    ck_assert(second->line == 14 && second->column == 2 && second->first->column == 3);
}
END_TEST

/* Every scalar is the next whole number, as itself or as a string, and so is every key. An odd
   number gets a half added, since cJSON reads fractions but not whole numbers. */
static void write_counted(deem_text *text, random_source *random, int depth, int *next) {
    size_t kind = random_below(random, depth > 0 ? 5 : 2);
    if (kind < 2) {
        deem_text_format(text, kind == 1 ? "\"%d\"" : *next % 2 ? "%d.5" : "%d.0", *next);
        (*next)++;
        return;
    }
    deem_text_add(text, kind == 2 ? "[" : "{");
    for (size_t count = random_below(random, 6); count > 0; count--) {
        if (kind != 2) {
            deem_text_format(text, "\"%d\" /**/: ", (*next)++);
        }
        write_counted(text, random, depth - 1, next);
        deem_text_add(text, count > 1 || random_chance(random, 0.5) ? "," : "");
    }
    deem_text_add(text, kind == 2 ? "]" : "}");
}

static void require_counted(const deem_json *value, int *next) {
    REQUIRE(!value->key || strtol(value->key, NULL, 10) == (*next)++);
    double half = *next % 2 ? 0.5 : 0;
    REQUIRE(value->type != DEEM_JSON_NUMBER || value->number == (*next)++ + half);
    REQUIRE(value->type != DEEM_JSON_STRING || strtol(value->string, NULL, 10) == (*next)++);
    uint32_t count = 0;
    for (const deem_json *item = deem_json_first(value); item; item = item->next, count++) {
        REQUIRE((item->key != NULL) == (value->type == DEEM_JSON_OBJECT));
        require_counted(item, next);
    }
    REQUIRE(count == value->count);
}

START_TEST(a_text_that_is_parsed_in_pieces_keeps_every_value_in_its_place) {
    random_source random = {2};
    deem_text text = new_text();
    int written = 0;
    deem_text_add(&text, "[");
    while (text.length < 600000) {
        write_counted(&text, &random, 8, &written);
        deem_text_add(&text, ",");
    }
    deem_text_add(&text, "]");
    int found = 0;
    require_counted(read_soundly(deem_text_string(&text)), &found);
    ck_assert_int_eq(found, written);
    deem_text_free(&text);
}
END_TEST

START_TEST(a_repeated_key_is_found_in_an_object_of_any_size) {
    for (unsigned size = 1; size < 40; size++) {
        deem_text text = new_text();
        deem_text_add(&text, "{");
        for (unsigned key = 0; key < size; key++) {
            deem_text_format(&text, "\"%u\": {\"0\": 0},\n", key);
        }
        deem_text_add(&text, "\"\\u0030\": 1}");
        deem_faults_clear(&faults);
        const deem_json *top = deem_document_read(&document, "", text.bytes, text.length, &faults);
        REQUIRE(top && top->count == size && faults.count == 1 && faults.items[0].line == size + 1);
        deem_text_free(&text);
    }
}
END_TEST

START_TEST(reading_line_after_line_stops_allocating) {
    const char *line = "{\"tick\": 12, \"agent\": \"troll\", \"scores\": [0.25, 1e-3, null]}";
    read_soundly(line);
    size_t calls = heap.calls;
    for (int i = 0; i < 1000; i++) {
        read_soundly(line);
    }
    ck_assert_uint_eq(heap.calls, calls);
}
END_TEST

/* UTF-8 without and with a byte-order mark, then UTF-16 likewise in each order of bytes. */
enum {
    SAVED_FORMS = 6
};

static void add_saved(deem_text *file, const char *utf8, const utf16_unit *utf16, int form) {
    deem_text_add(file, form < 2 ? utf8 : "");
    for (; form >= 2 && *utf16; utf16++) {
        char bytes[] = {(char)(*utf16 >> 8), (char)(*utf16 & 0xff), (char)(*utf16 >> 8)};
        deem_text_add_bytes(file, bytes + (form < 4), 2);
    }
}

#define ADD_SAVED(text) add_saved(&file, u8##text, u##text, _i)
#define ADD_VALUE(text)                                                                            \
    (spans[count].offset = (uint32_t)file.length, ADD_SAVED(text),                                 \
     spans[count].length = (uint32_t)file.length - spans[count].offset, count++)

START_TEST(a_span_is_the_bytes_of_its_value_however_the_file_was_saved) {
    deem_text file = new_text();
    deem_span spans[6];
    size_t count = 0;
    if (_i % 2 == 1) {
        ADD_SAVED("\ufeff");
    }
    ADD_SAVED("// \u00e9\u72fc\U0001f43a\r\n");
    size_t top_offset = file.length;
    ADD_SAVED("{\"\u72fc\" :\t");
    ADD_VALUE("-1.50e+2");
    ADD_SAVED("/* 1 */,\r\n\"b\":");
    ADD_VALUE("\"\U0001f43a\\n\u00e9\"");
    ADD_SAVED(",\r\"c\": ");
    ADD_VALUE("[ {},\r\n]");
    ADD_SAVED(",\"d\":");
    ADD_VALUE("null");
    ADD_SAVED(",\"e\":[");
    ADD_VALUE("7");
    ADD_SAVED(",");
    ADD_VALUE("8");
    ADD_SAVED("]}");
    const deem_json *top = deem_document_read(&document, "text", file.bytes, file.length, &faults);
    REQUIRE(top && faults.count == 0);
    REQUIRE(top->span.offset == top_offset && top->span.length == file.length - top_offset);
    const deem_json *value = top->first;
    for (size_t i = 0; i < count; i++, value = value->next) {
        value = i == 4 ? value->first : value;
        ck_assert_uint_eq(value->span.offset, spans[i].offset);
        ck_assert_uint_eq(value->span.length, spans[i].length);
    }
    deem_text_free(&file);
}
END_TEST

void add_document_suite(SRunner *runner) {
    TCase *tests = add_suite(runner, "documents");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, seventeen_digits_come_back_as_the_same_double);
    tcase_add_test(tests, numbers_of_any_spelling_and_length_are_rounded_rightly);
    tcase_add_test(tests, every_escape_is_decoded);
    tcase_add_test(tests, keys_that_differ_in_case_are_two_keys);
    tcase_add_test(tests, places_count_characters_and_every_kind_of_line_end);
    tcase_add_test(tests, a_text_that_is_parsed_in_pieces_keeps_every_value_in_its_place);
    tcase_add_loop_test(tests, a_span_is_the_bytes_of_its_value_however_the_file_was_saved, 0,
                        SAVED_FORMS);
    tcase_add_test(tests, a_repeated_key_is_found_in_an_object_of_any_size);
    tcase_add_test(tests, reading_line_after_line_stops_allocating);
}
