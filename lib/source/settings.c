/* The reader's calls on the source, each with its place. */
#include "schema/keys.h"
#include "source/reader.h"

static void locate_in_source(deem_reader *reader, deem_place place) {
    deem_source_locate(reader->source, place.file, place.line, place.column);
}

void deem_read_each(deem_reader *reader, const deem_json *container, deem_item_reader read) {
    const deem_json *item = deem_json_first(container);
    for (; item && !deem_faults_are_full(reader->document->faults); item = item->next) {
        read(reader, item);
    }
}

void deem_read_begin(deem_reader *reader, deem_element element, const char *subject,
                     deem_place place) {
    locate_in_source(reader, place);
    deem_source_begin(reader->source, element, subject);
}

void deem_read_stand_in(deem_reader *reader, deem_element element, const char *subject,
                        deem_place place) {
    deem_read_begin(reader, element, subject, place);
    deem_source_excuse(reader->source, NULL);
    deem_source_end(reader->source);
}

static bool key_takes_numbers(deem_element element, const char *key) {
    const deem_key_rule *rule = deem_key_find(element, key);
    return element == DEEM_ELEMENT_ARGS ||
           (rule && (rule->form == DEEM_FORM_RANGE || rule->form == DEEM_FORM_POINT));
}

static bool gather_listed_numbers(deem_reader *reader, const deem_json *list) {
    const deem_document *document = reader->document;
    if (!deem_array_reserve(&reader->numbers, document->allocator, list->count, sizeof(double))) {
        document->faults->out_of_memory = true;
        return false;
    }
    double *numbers = reader->numbers.items;
    size_t count = 0;
    const deem_json *item = deem_json_first(list);
    for (; item && !deem_faults_are_full(document->faults); item = item->next) {
        if (deem_json_expect(document, item, DEEM_JSON_NUMBER, "each item of this list")) {
            numbers[count++] = item->number;
        }
    }
    return count == list->count;
}

static void set_listed_numbers(deem_reader *reader, deem_element element, const char *key,
                               const deem_json *list) {
    if (list->count > 0 && !key_takes_numbers(element, key)) {
        deem_source_set_unfit(reader->source, key, deem_json_type_name(list->type));
    } else if (!gather_listed_numbers(reader, list)) {
        deem_source_excuse(reader->source, key);
    } else if (list->count == 3 && element != DEEM_ELEMENT_ARGS) {
        deem_source_set_unfit(reader->source, key,
                              "three numbers; if a comma there is a decimal one, write a point");
    } else {
        deem_source_set_numbers(reader->source, key, reader->numbers.items, list->count);
    }
}

void deem_read_setting(deem_reader *reader, deem_element element, const char *key,
                       const deem_json *value) {
    locate_in_source(reader, deem_json_key_place(reader->document, value));
    switch (value->type) {
    case DEEM_JSON_BOOL:
        deem_source_set_bool(reader->source, key, value->boolean);
        break;
    case DEEM_JSON_NUMBER:
        deem_source_set_number(reader->source, key, value->number);
        break;
    case DEEM_JSON_STRING:
        deem_source_set_string(reader->source, key, value->string);
        break;
    case DEEM_JSON_ARRAY:
        set_listed_numbers(reader, element, key, value);
        break;
    case DEEM_JSON_NULL:
    case DEEM_JSON_OBJECT:
        deem_source_set_unfit(reader->source, key, deem_json_type_name(value->type));
        break;
    case DEEM_JSON_BROKEN:
        deem_source_excuse(reader->source, key);
        break;
    }
}
