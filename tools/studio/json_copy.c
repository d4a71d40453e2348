#include "studio/json_copy.h"

#include "support/allocation.h"
#include <string.h>

typedef struct copier {
    const deem_json *left_out;
    size_t value_count;
    size_t text_bytes;
    deem_json *next_value;
    char *next_text;
} copier;

static void measure(copier *self, const deem_json *value) {
    self->value_count++;
    self->text_bytes += value->key ? strlen(value->key) + 1 : 0;
    self->text_bytes += value->type == DEEM_JSON_STRING ? strlen(value->string) + 1 : 0;
    for (const deem_json *item = deem_json_first(value); item; item = item->next) {
        if (item != self->left_out) {
            measure(self, item);
        }
    }
}

static const char *copy_text(copier *self, const char *text) {
    size_t size = strlen(text) + 1;
    self->next_text += size;
    return memcpy(self->next_text - size, text, size);
}

static deem_json *copy_value(copier *self, const deem_json *value) {
    deem_json *copy = self->next_value++;
    *copy = *value;
    copy->next = NULL;
    copy->count = 0;
    copy->key = value->key ? copy_text(self, value->key) : NULL;
    if (value->type == DEEM_JSON_STRING) {
        copy->string = copy_text(self, value->string);
    }
    deem_json **link = &copy->first;
    for (const deem_json *item = deem_json_first(value); item; item = item->next) {
        if (item != self->left_out) {
            *link = copy_value(self, item);
            link = &(*link)->next;
            copy->count++;
        }
    }
    return copy;
}

json_copy json_copy_make(const deem_json *object, const char *left_out) {
    copier self = {.left_out = left_out ? deem_json_member(object, left_out) : NULL};
    measure(&self, object);
    size_t bytes = self.value_count * sizeof(deem_json) + self.text_bytes;
    self.next_value = deem_allocate(&command_allocator, bytes);
    self.next_text = (char *)(self.next_value + self.value_count);
    return (json_copy){copy_value(&self, object), bytes};
}

void json_copy_free(json_copy *self) {
    deem_release(&command_allocator, self->root, self->bytes);
    *self = (json_copy){0};
}
