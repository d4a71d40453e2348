#include "explain/survey.h"

const char *deem_survey_context_name(const deem_config *config, const deem_option *option,
                                     uint64_t id) {
    if (option->producer == 0) {
        return "";
    }
    if (!config->name_context) {
        return NULL;
    }
    return config->name_context(config->user, option->blueprint->callbacks.name, id);
}

static bool survey_option(const deem_survey *survey, const deem_option *option, deem_facts *facts) {
    deem_rows rows = deem_thinker_rows(survey->thinker, option, survey->agent);
    for (uint32_t row = rows.first; row < rows.end; row++) {
        uint64_t id = rows.table ? rows.table->ids[row] : 0;
        const char *name = deem_survey_context_name(survey->config, option, id);
        deem_fact *fact = deem_facts_add(facts, option, id, row, name);
        if (!fact) {
            return false;
        }
        for (uint32_t slot = 0; slot < fact->outline->read_count; slot++) {
            fact->raws[slot] = deem_thinker_raw(survey->thinker, option, survey->agent, row,
                                                fact->outline->reads[slot], survey->ask);
        }
        fact->legality =
            deem_thinker_legality(survey->thinker, option, survey->agent, row, survey->ask);
    }
    return true;
}

bool deem_survey_gather(const deem_survey *survey, const deem_situation *situation,
                        deem_facts *facts) {
    deem_facts_reset(facts);
    bool sound = deem_facts_begin(facts, situation);
    for (uint32_t i = 0; sound && i < situation->profile->option_count; i++) {
        sound = survey_option(survey, &situation->profile->options[i], facts);
    }
    return sound;
}

bool deem_survey_is_uninterruptible(const deem_world *world, const deem_agent_state *agent) {
    deem_instance *running = agent->decider.running;
    if (!running || !running->option || !running->option->blueprint) {
        return false;
    }
    const deem_blueprint *callbacks = &running->option->blueprint->callbacks;
    deem_frame frame = {
        .call = {.reasoner = world->reasoner,
                 .user = callbacks->user,
                 .agent_user = agent->user,
                 .agent = agent->handle,
                 .context_id = running->context_id,
                 .dt = world->dt},
        .parameters = &running->parameters,
    };
    return callbacks->is_interruptible && !callbacks->is_interruptible(&frame.call);
}
