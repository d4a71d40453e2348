/* The calls that read and write files. */
#include "studio/studio.h"

#include "studio/text_file.h"
#include <inttypes.h>
#include <string.h>

static void add_disk_file_members(deem_text *json, const char *path) {
    text_file file;
    deem_text problem = new_text();
    text_file_read(&file, path);
    deem_json_add_string(json, "path", path);
    deem_json_add_string(json, "text", deem_text_string(&file.text));
    deem_json_add_string(json, "version", text_file_version(&file));
    deem_json_add_string(json, "problem",
                         text_file_add_problem(&file, &problem) ? problem.bytes : NULL);
    deem_text_free(&problem);
    text_file_free(&file);
}

static void add_disk_files(deem_text *json, const text_set *paths) {
    deem_json_open(json, "files", '[');
    for (size_t i = 0; text_set_at(paths, i); i++) {
        deem_json_open(json, NULL, '{');
        add_disk_file_members(json, text_set_at(paths, i));
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
}

void answer_open(studio *self, page_call *call) {
    deem_json_add_string(&call->reply, "version", deem_version());
    deem_json_add_string(&call->reply, "folder", deem_text_string(&self->full_folder));
    deem_json_add_string(&call->reply, "model", self->folder.model);
    add_disk_files(&call->reply, &drafts_get(&self->drafts, &self->folder, NULL)->files.paths);
    deem_json_add_string(&call->reply, "work", kept_work_get(&self->work));
}

static void add_version(deem_text *json, const char *key, const char *path) {
    text_file file;
    text_file_read(&file, path);
    deem_json_add_string(json, key, text_file_version(&file));
    text_file_free(&file);
}

void answer_status(studio *self, page_call *call) {
    deem_text *json = &call->reply;
    const char *path = NULL;
    deem_json_open(json, "files", '{');
    for (size_t i = 0; (path = text_set_at(&self->folder.model_files, i)); i++) {
        add_version(json, path, path);
    }
    deem_json_close(json, '}');
    add_version(json, "marks_version", self->marks_path.bytes);
    deem_text_format(deem_json_begin(json, "scenarios_version"), "\"%016" PRIx64 "\"",
                     folder_stamp_scenarios(&self->folder));
    if (self->trace) {
        followed_trace_add_status(json, "trace", self->trace);
    } else {
        deem_json_add_raw(json, "trace", "null");
    }
}

void answer_read(studio *self, page_call *call) {
    const char *path = studio_check_path(self, call, call_need_string(call, call->request, "path"));
    if (path) {
        add_disk_file_members(&call->reply, path);
    }
}

static void check_replaceable(page_call *call, const text_file *file, const char *base) {
    const char *version = text_file_version(file);
    deem_text problem = new_text();
    if (version && base ? strcmp(version, base) != 0 : version != base) {
        call_fail(call, FAILURE_CONFLICT, "%s has been %s outside the studio.", file->path,
                  !version ? "removed"
                  : base   ? "changed"
                           : "made");
    } else if (text_file_add_problem(file, &problem)) {
        call_fail(call, FAILURE_UNWRITABLE, "%s", problem.bytes);
    }
    deem_text_free(&problem);
}

void answer_save(studio *self, page_call *call) {
    const deem_json *list = call_need(call, call->request, "files", DEEM_JSON_ARRAY);
    deem_array files = {0};
    deem_array texts = {0};
    text_set paths = {0};
    for (const deem_json *item = deem_json_first(list); item && !call->failure; item = item->next) {
        const char *text = call_need_string(call, item, "text");
        const char *base = call_allow_string(call, item, "base");
        const char *path = studio_check_path(self, call, call_need_string(call, item, "path"));
        if (text_set_find(&paths, path)) {
            call_fail(call, FAILURE_BAD_REQUEST, "The request has %s twice.", path);
        } else if (path) {
            text_file *file = array_push(&files, sizeof *file);
            text_file_read(file, text_set_add(&paths, path));
            *(const char **)array_push(&texts, sizeof text) = text;
            check_replaceable(call, file, base);
        }
    }
    if (!call->failure && !text_files_write(files.items, texts.items, files.count)) {
        call_fail_as_heard(call, FAILURE_UNWRITABLE);
    }
    add_disk_files(&call->reply, &paths);
    for (size_t i = 0; i < files.count; i++) {
        text_file_free((text_file *)files.items + i);
    }
    deem_array_free(&files, &command_allocator, sizeof(text_file));
    array_free_pointers(&texts);
    text_set_free(&paths);
}

void answer_keep(studio *self, page_call *call) {
    const char *work = call_allow_string(call, call->request, "work");
    if (!call->failure && !kept_work_put(&self->work, work)) {
        call_fail_as_heard(call, FAILURE_UNWRITABLE);
    }
}
