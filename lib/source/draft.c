#include "source/draft.h"

#include <float.h>
#include <math.h>

const deem_setting *deem_draft_setting(const deem_draft *draft, deem_field field) {
    if (!deem_draft_gives(draft, field)) {
        return NULL;
    }
    const deem_setting *setting = draft->settings;
    while (setting && setting->field != field) {
        setting = setting->next;
    }
    return setting;
}

const char *deem_draft_text(const deem_draft *draft, deem_field field) {
    const deem_setting *setting = deem_draft_setting(draft, field);
    return setting ? setting->as.text : NULL;
}

bool deem_draft_flag(const deem_draft *draft, deem_field field, bool otherwise) {
    const deem_setting *setting = deem_draft_setting(draft, field);
    return setting ? setting->as.flag : otherwise;
}

double deem_draft_number(const deem_draft *draft, deem_field field, double otherwise) {
    const deem_setting *setting = deem_draft_setting(draft, field);
    return setting ? setting->as.number : otherwise;
}

float deem_draft_float(const deem_draft *draft, deem_field field, float otherwise) {
    const deem_setting *setting = deem_draft_setting(draft, field);
    return setting ? deem_parameter_of(setting->as.number) : otherwise;
}

unsigned deem_draft_choice(const deem_draft *draft, deem_field field, unsigned otherwise) {
    const deem_setting *setting = deem_draft_setting(draft, field);
    return setting ? setting->as.choice : otherwise;
}

deem_place deem_draft_place(const deem_draft *draft, deem_field field) {
    const deem_setting *setting = deem_draft_setting(draft, field);
    return setting ? setting->place : draft->place;
}

const deem_draft *deem_draft_after(const deem_draft *draft, const deem_draft *root) {
    if (draft->first) {
        return draft->first;
    }
    while (draft != root && !draft->next) {
        draft = draft->parent;
    }
    return draft == root ? NULL : draft->next;
}

float deem_parameter_of(double number) {
    if (fabs(number) < (double)FLT_MIN) {
        return 0;
    }
    if (fabs(number) > (double)FLT_MAX) {
        return number > 0 ? FLT_MAX : -FLT_MAX;
    }
    return (float)number;
}
