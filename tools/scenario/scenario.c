#include "scenario/scenario.h"

#include "base/file.h"
#include "support/allocation.h"
#include <string.h>

static void read_bytes(scenario *self, const void *bytes, size_t size) {
    self->root =
        deem_document_read(&self->document, self->path, bytes ? bytes : "", size, &self->faults);
    /* The values are the document's, which is this scenario's own. */
    scenario_normalise((deem_json *)self->root);
}

static void read_file(scenario *self) {
    deem_array bytes = {0};
    deem_file_status status =
        deem_file_read(&command_allocator, self->path, DEEM_JSON_MAX_BYTES, &bytes);
    if (status == DEEM_FILE_READ) {
        read_bytes(self, bytes.items, bytes.count);
    } else {
        deem_faults_add(&self->faults, (deem_place){.file = self->path}, "%s",
                        deem_file_status_text(status));
    }
    deem_array_free(&bytes, &command_allocator, 1);
}

/* A faulty seed is reported later, with the rest. */
static uint64_t seed_of(const deem_json *root) {
    const deem_json *seed = deem_json_member(root, "seed");
    bool usable =
        seed && seed->type == DEEM_JSON_NUMBER && seed->number >= 0 && seed->number < 0x1p64;
    return usable ? (uint64_t)seed->number : 0;
}

bool scenario_open_text(scenario *self, const game_files *files, const char *model,
                        const char *path, const char *text) {
    *self = (scenario){.path = path};
    deem_faults_init(&self->faults, &command_allocator);
    deem_document_init(&self->document, &command_allocator);
    if (text) {
        read_bytes(self, text, strlen(text));
    } else {
        read_file(self);
    }
    self->game =
        game_open_files(files, model, seed_of(self->root), deem_json_member(self->root, "instant"));
    if (self->game) {
        scenario_check(self);
    }
    console_faults(&self->faults);
    return self->game && deem_faults_result(&self->faults) == DEEM_OK;
}

bool scenario_open(scenario *self, const game_files *files, const char *model, const char *path) {
    return scenario_open_text(self, files, model, path, NULL);
}

void scenario_close(scenario *self) {
    if (self->game) {
        game_close(self->game);
    }
    deem_document_free(&self->document);
    deem_faults_free(&self->faults);
}
