/* The state of the studio, and the calls that the page makes of it. One thread uses all of this.
   page/protocol.ts gives each call's request and reply. */
#ifndef TOOLS_STUDIO_STUDIO_H
#define TOOLS_STUDIO_STUDIO_H

#include "studio/call.h"
#include "studio/draft.h"
#include "studio/followed_trace.h"
#include "studio/kept_work.h"
#include "studio/survey.h"

typedef struct studio {
    model_folder folder;
    deem_text full_folder;
    deem_text marks_path;
    kept_work work;
    draft_cache drafts;
    followed_trace *trace; /* NULL if none was given */
    input_survey survey;
    struct fit_job *fit; /* the latest, or NULL */
} studio;

/* Makes the model's folder the working one, or says why not. Close it in either case. The paths
   are borrowed, and `trace` may be NULL. */
bool studio_open(studio *self, const char *model, const char *trace);
void studio_close(studio *self);

/* Any thread may offer a call to this. If the call needs none of the studio's state, it is given a
   `finish` that does all, so that a dragged curve is drawn while its effect is still being judged.
 */
bool studio_leave_to_finish(page_call *call);

/* Reads the call's request, and fills in its reply. */
void studio_answer(studio *self, page_call *call);

/* Does a few milliseconds of the work that no call waits for. Returns whether there may be more. */
bool studio_work(studio *self);

/* What the calls share. Each fails the call and gives NULL if it cannot give what it names. The
   first gives a draft even if that has faults. */
model_draft *studio_draft(studio *self, page_call *call);
model_draft *studio_sound_draft(studio *self, page_call *call);
followed_trace *studio_trace(studio *self, page_call *call);
followed_trace *studio_full_trace(studio *self, page_call *call);

/* Gives the path back if the page may use it and the call has not failed, and else NULL. */
const char *studio_check_path(studio *self, page_call *call, const char *path);

/* file_calls.c */
void answer_open(studio *self, page_call *call);
void answer_status(studio *self, page_call *call);
void answer_read(studio *self, page_call *call);
void answer_save(studio *self, page_call *call);
void answer_keep(studio *self, page_call *call);

/* model_calls.c */
void answer_load(studio *self, page_call *call);
void finish_curves(page_call *call);

/* trace_calls.c */
void answer_summary(studio *self, page_call *call);
void answer_names(studio *self, page_call *call);
void answer_agents(studio *self, page_call *call);
void answer_histogram(studio *self, page_call *call);

/* effect_call.c, decision_call.c and moment_call.c */
void answer_effect(studio *self, page_call *call);
void answer_decision(studio *self, page_call *call);
void answer_moment(studio *self, page_call *call);

/* scenario_calls.c */
void answer_play(studio *self, page_call *call);
void answer_scenarios(studio *self, page_call *call);

/* mark_calls.c */
void answer_marks(studio *self, page_call *call);
void answer_mark(studio *self, page_call *call);

/* fit_calls.c. The last stops the job, and waits for it; it ignores NULL. */
void answer_fit(studio *self, page_call *call);
void answer_fit_status(studio *self, page_call *call);
void answer_fit_cancel(studio *self, page_call *call);
void fit_job_destroy(struct fit_job *job);

#endif
