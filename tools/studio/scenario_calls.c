/* The calls that play scenarios. One may last a million ticks, so each is played on the call's own
   thread, under a copy of the draft. */
#include "studio/studio.h"

#include "scenario/scenario.h"
#include "studio/page_ranking.h"
#include <stddef.h>

enum {
    SHOWN_TICKS = 200
};

#define UNSAVED_NAME "scenario"

typedef struct scenario_work {
    draft_files files;
    text_set paths; /* of the scenarios, if they are files */
} scenario_work;

static bool play(scenario_work *work, const char *path, const char *text,
                 const scenario_observer *observer) {
    game_files files = draft_files_for_game(&work->files);
    scenario played;
    bool sound =
        scenario_open_text(&played, &files, text_set_at(&work->files.paths, 0), path, text) &&
        scenario_play(&played, observer);
    scenario_close(&played);
    return sound;
}

static bool count_expectations(void *counted, const played_tick *tick) {
    expectations_count(counted, tick);
    return true;
}

/* Gives the call work to finish, or NULL if the call has failed. */
static scenario_work *begin_work(studio *self, page_call *call, void (*finish)(page_call *call)) {
    const model_draft *draft = studio_sound_draft(self, call);
    if (!draft) {
        return NULL;
    }
    scenario_work *work = deem_allocate(&command_allocator, sizeof *work);
    *work = (scenario_work){.files = draft_files_copy(&draft->files)};
    call->work = work;
    call->finish = finish;
    return work;
}

static void end_work(scenario_work *work) {
    draft_files_free(&work->files);
    text_set_free(&work->paths);
    deem_release(&command_allocator, work, sizeof *work);
}

/* The ranking that a trace's hook hears is that of an explanation. */
static void describe_decision(void *user, const deem_ranking *ranking, deem_text *out) {
    (void)user;
    const void *judged = (const char *)ranking - offsetof(deem_explanation, ranking);
    deem_json_open(out, NULL, '{');
    json_add_page_ranking(out, judged, NULL);
    deem_json_close(out, '}');
}

static bool add_tick(void *json, const played_tick *tick) {
    deem_json_open(json, NULL, '{');
    deem_json_add_count(json, "tick", tick->number);
    deem_json_add_string(json, "acted", tick->acted);
    if (tick->expect) {
        deem_json_add_bool(json, "met", tick->met);
    }
    deem_json_add_raw(json, "decision", tick->decision ? tick->decision : "null");
    deem_json_close(json, '}');
    return tick->number < SHOWN_TICKS;
}

/* Explaining a decision is slow, so only the ticks that are shown are played in that way. */
static void finish_play(page_call *call) {
    const char *text = call_need_string(call, call->request, "scenario");
    expectations counted = {0};
    bool sound = play(call->work, UNSAVED_NAME, text,
                      &(scenario_observer){.user = &counted, .show = count_expectations});
    json_add_faults(&call->reply, &call->heard, UNSAVED_NAME);
    deem_json_open(&call->reply, "ticks", '[');
    if (sound) {
        play(call->work, UNSAVED_NAME, text,
             &(scenario_observer){
                 .user = &call->reply, .describe = describe_decision, .show = add_tick});
    }
    deem_json_close(&call->reply, ']');
    end_work(call->work);
}

void answer_play(studio *self, page_call *call) {
    call_need_string(call, call->request, "scenario");
    begin_work(self, call, finish_play);
}

static void finish_scenarios(page_call *call) {
    scenario_work *work = call->work;
    deem_text *json = &call->reply;
    const char *path = NULL;
    deem_json_open(json, "scenarios", '[');
    for (size_t i = 0; (path = text_set_at(&work->paths, i)); i++) {
        expectations counted = {0};
        deem_faults_clear(&call->heard);
        bool sound = play(work, path, NULL,
                          &(scenario_observer){.user = &counted, .show = count_expectations});
        deem_json_open(json, NULL, '{');
        deem_json_add_string(json, "path", path);
        deem_json_add_bool(json, "passed", sound && counted.unmet == 0);
        deem_json_add_count(json, "expectations", counted.count);
        deem_json_add_count(json, "met", counted.count - counted.unmet);
        json_add_faults(json, &call->heard, path);
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
    end_work(work);
}

void answer_scenarios(studio *self, page_call *call) {
    scenario_work *work = begin_work(self, call, finish_scenarios);
    if (work) {
        folder_list_scenarios(&self->folder, &work->paths);
    }
}
