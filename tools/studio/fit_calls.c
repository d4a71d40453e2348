/* The calls that fit the draft to the marks. A fit runs on a thread of its own, with its own copy
   of all that it needs. */
#include "studio/studio.h"

#include "base/platform.h"
#include "fit/edit_words.h"
#include "studio/marks_text.h"
#include <math.h>
#include <stdatomic.h>

typedef struct fit_job {
    /* The thread alone uses these until it `is_over`. */
    draft_files files;
    marks_text marks_file;
    deem_array marks; /* those of the file that name a decision */
    text_set traces, scenarios, only;
    uint64_t trace_lines;
    bool learns;
    deem_faults heard;
    deem_text edits; /* the items of a list */
    bool has_succeeded;

    uint64_t number;     /* from 1 */
    uint64_t generation; /* of the trace, or 0 if it uses none */
    deem_thread thread;
    bool has_thread;
    atomic_bool is_cancelled;
    atomic_bool is_over;
    deem_mutex lock; /* of the next */
    deem_text progress;
} fit_job;

void fit_job_destroy(fit_job *job) {
    if (!job) {
        return;
    }
    job->is_cancelled = true;
    if (job->has_thread) {
        deem_thread_join(job->thread);
    }
    draft_files_free(&job->files);
    marks_text_free(&job->marks_file);
    deem_array_free(&job->marks, &command_allocator, sizeof(choice_mark));
    text_set_free(&job->traces);
    text_set_free(&job->scenarios);
    text_set_free(&job->only);
    deem_faults_free(&job->heard);
    deem_text_free(&job->edits);
    deem_text_free(&job->progress);
    deem_mutex_free(&job->lock);
    deem_release(&command_allocator, job, sizeof *job);
}

static void show_progress(void *user, const char *text) {
    fit_job *job = user;
    deem_mutex_lock(&job->lock);
    deem_text_clear(&job->progress);
    deem_text_add(&job->progress, text + strspn(text, " "));
    deem_mutex_unlock(&job->lock);
}

static bool is_cancelled(void *job) {
    return ((fit_job *)job)->is_cancelled;
}

static void add_edit(deem_text *json, fitting *fitted, const checked_edit *edit) {
    deem_arena arena = new_arena();
    deem_array changes = {0};
    edit_list_changes(&fitted->numbers, edit->values, &arena, &changes);
    deem_json_open(json, NULL, '{');
    edit_add_json(json, fitted, edit, &changes);
    deem_json_open(json, "files", '{');
    fit_add_edited_files_json(fitted, edit, json);
    deem_json_close(json, '}');
    deem_json_close(json, '}');
    deem_array_free(&changes, &command_allocator, sizeof(key_change));
    deem_arena_free(&arena);
}

static DEEM_THREAD_RESULT run_job(void *data) {
    fit_job *job = data;
    console_redirect(&(console_listener){&job->heard, job, show_progress, is_cancelled});
    game_files files = draft_files_for_game(&job->files);
    fit_request request = {.model = text_set_at(&job->files.paths, 0),
                           .files = &files,
                           .given_marks = &job->marks,
                           .traces = job->traces.texts,
                           .trace_lines = job->trace_lines,
                           .scenarios = job->scenarios.texts,
                           .only = job->only.texts,
                           .learns = job->learns};
    fitting fitted;
    job->has_succeeded = fit_open(&fitted, &request) == STATUS_OK && fit_find_edits(&fitted);
    for (size_t i = 0; job->has_succeeded && i < fitted.edit_count; i++) {
        add_edit(&job->edits, &fitted, &fitted.edits[i]);
    }
    fit_close(&fitted);
    console_redirect(NULL);
    job->is_over = true;
    return 0;
}

static void read_names(page_call *call, const char *key, text_set *names) {
    const deem_json *list = call_allow(call, call->request, key, DEEM_JSON_ARRAY);
    for (const deem_json *item = deem_json_first(list); item; item = item->next) {
        if (item->type == DEEM_JSON_STRING) {
            text_set_add(names, item->string);
        } else {
            call_fail(call, FAILURE_BAD_REQUEST, "The request's \"%s\" must hold strings.", key);
        }
    }
}

static void gather_marks(fit_job *job, const followed_trace *trace) {
    const choice_mark *mark = NULL;
    for (size_t i = 0; (mark = marks_text_at(&job->marks_file, i)); i++) {
        if (mark_find_decision(mark, trace) != NO_DECISION) {
            *(choice_mark *)array_push(&job->marks, sizeof *mark) = *mark;
        }
    }
    deem_faults_add_all(&job->heard, &job->marks_file.faults);
    size_t strays = job->marks_file.marks.count - job->marks.count;
    if (strays > 0) {
        deem_faults_warn(&job->heard, (deem_place){.file = ""},
                         "%s mark%s no decision of this trace, and %s left out",
                         console_count(strays).text, strays == 1 ? " names" : "s name",
                         strays == 1 ? "was" : "were");
    }
    if (job->marks.count == 0 && job->scenarios.texts.count == 0 &&
        !(trace && trace->index.marks.count > 0)) {
        deem_faults_add(&job->heard, (deem_place){.file = ""},
                        "there is nothing to fit; mark a decision, or choose a scenario");
    }
}

/* `trace` may be NULL. */
static fit_job *create_job(studio *self, page_call *call, const model_draft *draft,
                           const followed_trace *trace) {
    const deem_json *all = call_allow(call, call->request, "all", DEEM_JSON_BOOL);
    fit_job *job = deem_allocate(&command_allocator, sizeof *job);
    *job = (fit_job){.files = draft_files_copy(&draft->files),
                     .trace_lines = trace ? trace->line_count : 0,
                     .number = self->fit ? self->fit->number + 1 : 1,
                     .generation = trace ? trace->generation : 0,
                     .learns = all && all->boolean,
                     .edits = new_text(),
                     .lock = DEEM_MUTEX_INITIALIZER,
                     .progress = new_text()};
    deem_faults_init(&job->heard, &command_allocator);
    text_set_add(&job->traces, trace ? trace->path.bytes : NULL);
    read_names(call, "only", &job->only);
    read_names(call, "scenarios", &job->scenarios);
    for (size_t i = 0; text_set_at(&job->scenarios, i); i++) {
        studio_check_path(self, call, text_set_at(&job->scenarios, i));
    }
    marks_text_read(&job->marks_file, self->marks_path.bytes);
    gather_marks(job, trace);
    return job;
}

void answer_fit(studio *self, page_call *call) {
    const model_draft *draft = studio_sound_draft(self, call);
    if (!draft) {
        return;
    }
    if (self->trace) {
        /* What is still unread may hold marked decisions, or ones that an edit must not change. */
        (void)followed_trace_read_on(self->trace, INFINITY);
    }
    /* Scenarios can be fitted without a trace that is of use. */
    bool has_trace = self->trace && self->trace->line_count > 0 && !self->trace->index.is_light;
    fit_job *job = create_job(self, call, draft, has_trace ? self->trace : NULL);
    if (job->scenarios.texts.count == 0) {
        studio_full_trace(self, call);
    }
    if (call->failure) {
        fit_job_destroy(job);
        return;
    }
    fit_job_destroy(self->fit);
    self->fit = job;
    if (deem_faults_result(&job->heard) == DEEM_OK) {
        job->has_thread = deem_thread_start(&job->thread, run_job, job);
    }
    if (!job->has_thread) {
        job->is_over = true;
    }
    answer_fit_status(self, call);
}

static void add_messages(deem_text *json, const deem_faults *heard) {
    deem_text message = new_text();
    for (size_t i = 0; i < heard->count; i++) {
        deem_text_clear(&message);
        fault_add_sentence(&message, &heard->items[i]);
        deem_json_add_string(json, NULL, message.bytes);
    }
    deem_text_free(&message);
}

static bool is_asked_for(const fit_job *job, page_call *call) {
    uint64_t number = job ? job->number : 0;
    return call_allow_count(call, call->request, "number", number) == number;
}

void answer_fit_status(studio *self, page_call *call) {
    deem_text *json = &call->reply;
    fit_job *job = self->fit;
    if (!is_asked_for(job, call)) {
        call_fail(call, FAILURE_CONFLICT, "Another tab has started a fit in place of this one.");
    } else if (job && job->generation && self->trace &&
               job->generation != self->trace->generation) {
        job->is_cancelled = true;
        call_fail(call, FAILURE_CONFLICT, "The trace was replaced during the fit.");
    }
    deem_json_add_count(json, "number", job ? job->number : 0);
    bool is_running = job && !job->is_cancelled && !job->is_over;
    bool has_result = job && !job->is_cancelled && !is_running;
    deem_json_add_string(json, "state",
                         is_running           ? "running"
                         : !has_result        ? (job ? "cancelled" : "idle")
                         : job->has_succeeded ? "done"
                                              : "failed");
    if (is_running) {
        deem_mutex_lock(&job->lock);
        deem_json_add_string(json, "progress", deem_text_string(&job->progress));
        deem_mutex_unlock(&job->lock);
    } else {
        deem_json_add_string(json, "progress", "");
    }
    deem_json_open(json, "edits", '[');
    deem_text_add(json, has_result ? deem_text_string(&job->edits) : "");
    deem_json_close(json, ']');
    deem_json_open(json, "messages", '[');
    if (has_result) {
        add_messages(json, &job->heard);
    }
    deem_json_close(json, ']');
}

void answer_fit_cancel(studio *self, page_call *call) {
    if (self->fit && !self->fit->is_over && is_asked_for(self->fit, call)) {
        self->fit->is_cancelled = true;
    }
    answer_fit_status(self, call);
}
