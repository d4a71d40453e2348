/* What a mark asks for. */
#include "fit/marks.h"

#include "support/platform.h"
#include "trace/values.h"
#include <string.h>

bool mark_names(const char *name, const char *option, const char *label) {
    return name && ((option && strcmp(name, option) == 0) || (label && strcmp(name, label) == 0));
}

bool mark_allows(const choice_mark *mark, const char *option, const char *label) {
    if (!mark->want && !mark->avoid) {
        return !option && !label;
    }
    return (!mark->want || mark_names(mark->want, option, label)) &&
           !mark_names(mark->avoid, option, label);
}

void mark_add_words(const choice_mark *mark, deem_text *text) {
    if (mark->want || !mark->avoid) {
        deem_text_format(text, "want %s", mark->want ? mark->want : "nothing");
    }
    if (mark->avoid) {
        deem_text_format(text, "%savoid %s", mark->want ? " and " : "", mark->avoid);
    }
}

const char *mark_why_unmet(const choice_mark *mark) {
    return mark->why_unmet ? mark->why_unmet
                           : "fit found no edit that meets it along with the others";
}

bool mark_names_trace(const choice_mark *mark, const char *path) {
    size_t length = strlen(mark->trace_path);
    const char *end = strlen(path) >= length ? path + strlen(path) - length : NULL;
    return end && (end == path || strchr(PLATFORM_SEPARATORS, end[-1])) &&
           strcmp(end, mark->trace_path) == 0;
}

bool mark_read_agent(choice_mark *mark, const deem_json *object) {
    return deem_line_read_id(deem_json_member(object, "agent"), &mark->agent);
}
