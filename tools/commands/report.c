/* deem report: puts the model and a summary of the trace into the page, whose script draws them. */
#include "commands/commands.h"

#include "game/description.h"
#include "game/game.h"
#include "report/trace_summary.h"
#include "support/allocation.h"
#include "support/assets.h"
#include "support/json_output.h"
#include "support/output.h"
#include "support/trace_file.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool read_dither(const char *word, double *seconds) {
    char *end = NULL;
    *seconds = word ? strtod(word, &end) : DEFAULT_DITHER_SECONDS;
    return !word || (end != word && *end == '\0' && isfinite(*seconds) && *seconds >= 0);
}

static void add_warnings(deem_text *json, const deem_reasoner *reasoner) {
    deem_json_open(json, "warnings", '[');
    const deem_fault *warning = NULL;
    for (size_t i = 0; (warning = deem_fault_at(reasoner, i)); i++) {
        deem_json_open(json, NULL, '{');
        deem_json_add_string(json, "file", warning->file);
        deem_json_add_count(json, "line", warning->line);
        deem_json_add_string(json, "message", warning->message);
        deem_json_close(json, '}');
    }
    deem_json_close(json, ']');
}

/* Says why not, if it fails. */
static bool add_trace(deem_text *json, const char *path, deem_reasoner *reasoner,
                      double dither_seconds) {
    trace_summary *summary = trace_summary_create(reasoner, dither_seconds, false);
    trace_outcome outcome = trace_file_read(path, trace_summary_read_line, summary);
    if (outcome.sound) {
        trace_summary_end(summary, outcome.cut_line);
        trace_summary_add_json(json, "trace", summary);
    }
    trace_summary_destroy(summary);
    return outcome.sound;
}

/* Leaves the object open for the model, which may be too large to hold. */
static bool gather(deem_text *json, deem_reasoner *reasoner, const arguments *given,
                   double dither_seconds) {
    if (deem_model_check(reasoner) != DEEM_OK) {
        console_fail("%s", deem_error_text(reasoner));
        return false;
    }
    const char *trace = given->count > 1 ? given->operands[1] : NULL;
    deem_json_open(json, NULL, '{');
    deem_json_add_string(json, "version", deem_version());
    deem_json_add_string(json, "model_path", given->operands[0]);
    deem_json_add_string(json, "trace_path", trace);
    add_warnings(json, reasoner);
    bool sound = !trace || add_trace(json, trace, reasoner, dither_seconds);
    deem_json_begin(json, "model");
    return sound;
}

/* Writes the template up to a mark, and returns what follows the mark. */
static const char *write_up_to(FILE *file, const char *template, const char *mark) {
    const char *found = strstr(template, mark);
    fwrite(template, 1, (size_t)(found - template), file);
    return found + strlen(mark);
}

static bool write_page(const char *path, const deem_text *json, deem_reasoner *reasoner) {
    output_file page;
    if (!output_open(&page, path)) {
        return false;
    }
    const char *rest = write_up_to(page.stream, (const char *)page_html, "@STYLE@");
    fputs((const char *)page_style, page.stream);
    rest = write_up_to(page.stream, rest, "@DATA@");
    json_write(page.stream, json);
    if (!description_write(reasoner, page.stream)) {
        output_discard(&page);
        return false;
    }
    fputc('}', page.stream);
    rest = write_up_to(page.stream, rest, "@SCRIPT@");
    fputs((const char *)page_script, page.stream);
    fputs(rest, page.stream);
    return output_commit(&page);
}

exit_status report_command(const arguments *given) {
    double dither_seconds = 0;
    if (!given->output) {
        return usage_fail(given->command,
                          "report needs -o and the page to write, as in -o page.html");
    }
    if (!read_dither(given->dither, &dither_seconds)) {
        return usage_fail(given->command, "--dither is \"%s\", but must be seconds, such as 1.5",
                          given->dither);
    }
    if (output_would_destroy(given->output, OUTPUT_PAGE)) {
        return usage_fail(given->command,
                          "writing %s would overwrite a file that is not a deem report; choose "
                          "another name, or remove it first",
                          given->output);
    }
    stand_in_game *game = game_open(given->operands[0], 0, NULL);
    if (!game) {
        return STATUS_FAULT;
    }
    deem_text json = new_text();
    bool written = gather(&json, game->reasoner, given, dither_seconds) &&
                   write_page(given->output, &json, game->reasoner);
    deem_text_free(&json);
    game_close(game);
    return written ? STATUS_OK : STATUS_FAULT;
}
