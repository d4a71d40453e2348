#include "report/trace_line.h"

#include "base/hash.h"
#include <math.h>
#include <string.h>

static bool has_type(const deem_json *value, deem_json_type type) {
    return value && value->type == type;
}

static const char *string_of(const deem_json *value) {
    return has_type(value, DEEM_JSON_STRING) ? value->string : NULL;
}

const char *trace_string(const deem_json *object, const char *key) {
    return string_of(deem_json_member(object, key));
}

bool trace_flag(const deem_json *object, const char *key) {
    const deem_json *flag = deem_json_member(object, key);
    return has_type(flag, DEEM_JSON_BOOL) && flag->boolean;
}

double trace_number(const deem_json *value) {
    const char *word = string_of(value);
    if (word && (strcmp(word, "inf") == 0 || strcmp(word, "-inf") == 0)) {
        return word[0] == '-' ? -HUGE_VAL : HUGE_VAL;
    }
    return has_type(value, DEEM_JSON_NUMBER) ? value->number : (double)NAN;
}

static const deem_json *item_at(const deem_json *list, size_t index) {
    const deem_json *item = has_type(list, DEEM_JSON_ARRAY) ? deem_json_first(list) : NULL;
    for (; item && index > 0; index--) {
        item = item->next;
    }
    return item;
}

static bool is_list_of(const deem_json *list, bool (*is_sound)(const deem_json *item)) {
    const deem_json *item = deem_json_first(list);
    while (item && is_sound(item)) {
        item = item->next;
    }
    return has_type(list, DEEM_JSON_ARRAY) && !item;
}

static bool is_number(const deem_json *value) {
    return has_type(value, DEEM_JSON_NUMBER);
}

static bool is_path(const deem_json *value) {
    return is_list_of(value, is_number);
}

static bool is_reading(const deem_json *value) {
    return item_at(value, 0) != NULL;
}

static bool is_outlined_reading(const deem_json *value) {
    return trace_string(value, "kind") && is_number(deem_json_member(value, "depth"));
}

static bool is_outlined_option(const deem_json *value) {
    return trace_string(value, "name") &&
           is_list_of(deem_json_member(value, "readings"), is_outlined_reading);
}

static bool read_identity(identity *who, const deem_json *list) {
    const char *id = string_of(item_at(list, 1));
    who->option = string_of(item_at(list, 0));
    who->label = string_of(item_at(list, 2));
    if (!id || !who->label) {
        return false;
    }
    who->key = deem_hash_add(deem_hash_text(who->option ? who->option : ""), deem_hash_text(id));
    return true;
}

bool trace_candidate_read(trace_candidate *candidate, const deem_json *value) {
    candidate->verdict = string_of(item_at(value, 3));
    candidate->score = trace_number(item_at(value, 4));
    candidate->readings = item_at(value, 7);
    return read_identity(&candidate->who, value) && candidate->who.option && candidate->verdict &&
           !isnan(candidate->score);
}

static bool is_candidate(const deem_json *value) {
    trace_candidate candidate;
    return trace_candidate_read(&candidate, value) && is_list_of(candidate.readings, is_reading);
}

static const char *read_list(trace_line *line, const char *key,
                             bool (*is_sound)(const deem_json *item)) {
    line->list = deem_json_member(line->root, key);
    return is_list_of(line->list, is_sound) ? NULL : key;
}

static const char *read_decision(trace_line *line) {
    const deem_json *listed =
        line->type == LINE_QUERY ? deem_json_member(line->root, "listed") : NULL;
    const deem_json *choice = listed ? item_at(listed, 0) : deem_json_member(line->root, "choice");
    if (listed ? choice != NULL : !has_type(choice, DEEM_JSON_NULL)) {
        if (!read_identity(&line->who, choice) || (!line->who.option && line->type != LINE_QUERY)) {
            return listed ? "listed" : "choice";
        }
        line->choice = choice;
    }
    line->late = trace_flag(line->root, "late");
    return line->profile ? read_list(line, "candidates", is_candidate) : "profile";
}

static const char *read_instance(trace_line *line) {
    return read_identity(&line->who, deem_json_member(line->root, "instance")) ? NULL : "instance";
}

static const char *read_end(trace_line *line) {
    return line->reason ? read_instance(line) : "reason";
}

static const char *read_inner_start(trace_line *line) {
    if (read_instance(line) || !line->who.option) {
        return "instance";
    }
    return line->profile ? NULL : "profile";
}

static const char *read_paths(trace_line *line) {
    return read_list(line, "paths", is_path);
}

static const char *read_check(trace_line *line) {
    return has_type(deem_json_member(line->root, "passed"), DEEM_JSON_BOOL) ? NULL : "passed";
}

static const char *read_profile(trace_line *line) {
    line->profile = trace_string(line->root, "name");
    return line->profile ? read_list(line, "options", is_outlined_option) : "name";
}

static const char *read_node(trace_line *line) {
    line->path = deem_json_member(line->root, "path");
    if (!is_path(line->path)) {
        return "path";
    }
    line->node = 1;
    for (const deem_json *step = deem_json_first(line->path); step; step = step->next) {
        line->node = deem_hash_add(line->node, (uint64_t)fmax(0, fmin(step->number, UINT32_MAX)));
    }
    return NULL;
}

static const char *read_agent(trace_line *line) {
    double tick = trace_number(deem_json_member(line->root, "tick"));
    if (!(tick >= 0 && tick < 0x1p53)) {
        return "tick";
    }
    line->tick = (uint64_t)tick;
    line->agent = trace_string(line->root, "agent");
    line->clock = trace_number(deem_json_member(line->root, "clock"));
    line->profile = trace_string(line->root, "profile");
    line->reason = trace_string(line->root, "reason");
    line->time = trace_number(deem_json_member(line->root, "time"));
    if (line->time < 0 || isinf(line->time)) {
        return "time";
    }
    if (!line->agent || !isfinite(line->clock)) {
        return line->agent ? "clock" : "agent";
    }
    return NULL;
}

const char *trace_line_read(trace_line *line, const deem_json *root) {
    /* For each type, what reads its parts, in turn. */
    static const struct {
        const char *name;
        const char *(*readers[4])(trace_line *line);
    } types[] = {
        [LINE_PROFILE] = {"profile", {read_profile}},
        [LINE_LOAD] = {"load", {NULL}},
        [LINE_STOP] = {"stop", {NULL}},
        [LINE_DECISION] = {"decision", {read_agent, read_decision}},
        [LINE_START] = {"start", {read_agent, read_instance}},
        [LINE_RESUME] = {"resume", {read_agent, read_instance}},
        [LINE_RUNNING] = {"running", {read_agent, read_instance}},
        [LINE_SUSPEND] = {"suspend", {read_agent, read_instance}},
        [LINE_END] = {"end", {read_agent, read_end}},
        [LINE_PATHS] = {"paths", {read_agent, read_paths}},
        [LINE_QUERY] = {"query", {read_agent, read_decision}},
        [LINE_INNER_DECISION] = {"inner_decision", {read_agent, read_node, read_decision}},
        [LINE_INNER_START] = {"inner_start", {read_agent, read_node, read_inner_start}},
        [LINE_INNER_RUNNING] = {"inner_running", {read_agent, read_node, read_inner_start}},
        [LINE_INNER_END] = {"inner_end", {read_agent, read_node, read_end}},
        [LINE_CHECK] = {"check", {read_agent, read_node, read_check}},
        [LINE_AGENT] = {"agent", {read_agent}}};
    const char *type = trace_string(root, "type");
    *line = (trace_line){.root = root};
    if (!type) {
        return "type";
    }
    for (size_t known = 0; known < sizeof types / sizeof *types; known++) {
        if (types[known].name && strcmp(type, types[known].name) == 0) {
            line->type = (line_type)known;
        }
    }
    const char *damaged = NULL;
    for (size_t i = 0; !damaged && types[line->type].readers[i]; i++) {
        damaged = types[line->type].readers[i](line);
    }
    return damaged;
}
