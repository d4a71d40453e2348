#include "studio/studio.h"

#include "studio/system.h"
#include "support/platform.h"
#include <errno.h>
#include <string.h>

/* How long a call may have to wait for work that it did not ask for. */
#define SLICE_SECONDS 0.004

static const char *file_name_of(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !strchr(PLATFORM_SEPARATORS, name[-1])) {
        name--;
    }
    return name;
}

static bool enter_folder_of(const char *model) {
    deem_text folder = new_text();
    deem_text_add_bytes(&folder, model, (size_t)(file_name_of(model) - model));
    bool is_entered = folder.length == 0 || system_enter_folder(folder.bytes);
    if (!is_entered) {
        console_fail("cannot open the model's folder %s: %s", folder.bytes, strerror(errno));
    }
    deem_text_free(&folder);
    return is_entered;
}

/* Marks are about one trace, so they take its name. */
static void name_marks(studio *self, const char *trace) {
    const char *name = file_name_of(trace ? trace : self->folder.model);
    const char *ending = strrchr(name, '.');
    deem_text_add_bytes(&self->marks_path, name, ending ? (size_t)(ending - name) : strlen(name));
    deem_text_add(&self->marks_path, ".marks.jsonl");
}

bool studio_open(studio *self, const char *model, const char *trace) {
    *self = (studio){
        .folder.model = file_name_of(model), .full_folder = new_text(), .marks_path = new_text()};
    self->trace = trace ? followed_trace_create(trace) : NULL;
    if (!enter_folder_of(model)) {
        return false;
    }
    system_add_working_folder(&self->full_folder);
    name_marks(self, trace);
    self->work = kept_work_make(self->full_folder.bytes, self->folder.model);
    drafts_get(&self->drafts, &self->folder, NULL);
    self->folder.is_sealed = true;
    return true;
}

void studio_close(studio *self) {
    fit_job_destroy(self->fit);
    survey_free(&self->survey);
    drafts_free(&self->drafts);
    followed_trace_destroy(self->trace);
    folder_free(&self->folder);
    kept_work_free(&self->work);
    deem_text_free(&self->full_folder);
    deem_text_free(&self->marks_path);
}

bool studio_leave_to_finish(page_call *call) {
    call->finish = strcmp(call->name, "curves") == 0 ? finish_curves : NULL;
    return call->finish != NULL;
}

void studio_answer(studio *self, page_call *call) {
    static const struct {
        const char *name;
        void (*answer)(studio *self, page_call *call);
    } calls[] = {{"open", answer_open},
                 {"status", answer_status},
                 {"read", answer_read},
                 {"save", answer_save},
                 {"keep", answer_keep},
                 {"load", answer_load},
                 {"summary", answer_summary},
                 {"names", answer_names},
                 {"histogram", answer_histogram},
                 {"effect", answer_effect},
                 {"decision", answer_decision},
                 {"agents", answer_agents},
                 {"moment", answer_moment},
                 {"play", answer_play},
                 {"scenarios", answer_scenarios},
                 {"marks", answer_marks},
                 {"mark", answer_mark},
                 {"fit", answer_fit},
                 {"fit_status", answer_fit_status},
                 {"fit_cancel", answer_fit_cancel}};
    size_t count = sizeof calls / sizeof *calls;
    size_t at = 0;
    while (at < count && strcmp(calls[at].name, call->name) != 0) {
        at++;
    }
    if (at == count) {
        call_fail(call, FAILURE_NOT_FOUND, "The studio has no call \"%s\".", call->name);
    } else if (call_read_request(call)) {
        console_redirect(&(console_listener){.heard = &call->heard});
        calls[at].answer(self, call);
        console_redirect(NULL);
    }
}

bool studio_work(studio *self) {
    if (!self->trace) {
        return false;
    }
    bool has_more = followed_trace_read_on(self->trace, system_seconds() + SLICE_SECONDS);
    model_draft *draft = drafts_last_judged(&self->drafts);
    bool is_judging = !effect_is_whole(&draft->effect);
    if (is_judging) {
        effect_work(&draft->effect, self->trace, system_seconds() + SLICE_SECONDS);
    }
    return has_more || is_judging;
}

model_draft *studio_draft(studio *self, page_call *call) {
    const deem_json *texts = call_need(call, call->request, "draft", DEEM_JSON_OBJECT);
    for (const deem_json *text = deem_json_first(texts); text; text = text->next) {
        if (text->type != DEEM_JSON_STRING) {
            call_fail(call, FAILURE_BAD_REQUEST, "The draft of %s must be a string.", text->key);
        }
    }
    return call->failure ? NULL : drafts_get(&self->drafts, &self->folder, texts);
}

model_draft *studio_sound_draft(studio *self, page_call *call) {
    model_draft *draft = studio_draft(self, call);
    if (draft && !draft->game) {
        deem_text fault = new_text();
        fault_add_sentence(&fault, &draft->faults.items[0]);
        call_fail(call, FAILURE_FAULTY, "The model has a fault. %s", fault.bytes);
        deem_text_free(&fault);
    }
    return call->failure ? NULL : draft;
}

followed_trace *studio_trace(studio *self, page_call *call) {
    if (!self->trace) {
        call_fail(call, FAILURE_NO_TRACE,
                  "This needs a trace. Start the studio with one: deem studio MODEL TRACE.");
    }
    return call->failure ? NULL : self->trace;
}

followed_trace *studio_full_trace(studio *self, page_call *call) {
    if (studio_trace(self, call) && self->trace->index.is_light) {
        call_fail(call, FAILURE_NO_TRACE,
                  "The trace is not full, so it lacks the state that this needs. Record it again "
                  "with `full` set.");
    }
    return call->failure ? NULL : self->trace;
}

const char *studio_check_path(studio *self, page_call *call, const char *path) {
    if (path && !folder_allows(&self->folder, path)) {
        call_fail(call, FAILURE_REFUSED,
                  "The studio may not touch \"%s\". It opens only the model's files, and scenarios "
                  "that end in .json and lie beside the model or in its folder \"scenarios\".",
                  path);
    }
    return call->failure ? NULL : path;
}
