/* deem studio: serves the page, and answers its calls until it is interrupted. */
#include "commands/commands.h"

#include "studio/server.h"
#include "studio/studio.h"
#include "studio/system.h"
#include "support/platform.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAST_PORT = 65535,
    IDLE_MILLISECONDS = 50 /* between looks at the trace */
};

static bool read_port(const char *word, unsigned *port) {
    unsigned long number = word ? strtoul(word, NULL, 10) : 0;
    *port = (unsigned)number;
    return !word || (word[strspn(word, "0123456789")] == '\0' && number <= LAST_PORT);
}

static bool announce(bool opens_browser) {
    puts(server_address());
    fflush(stdout);
    if (console_output_error()) {
        return false;
    }
    if (opens_browser && !system_open_browser(server_invitation())) {
        console_note("cannot start a browser: %s; open that address yourself", strerror(errno));
    }
    if (console_is_terminal(stderr)) {
        console_line(stderr, STYLE_DIM, "The studio runs until you press Ctrl-C.");
    }
    return true;
}

static void answer_calls(studio *session) {
    for (bool has_work = true; !system_is_interrupted();) {
        page_call *call = server_take_call(has_work ? 0 : IDLE_MILLISECONDS);
        if (call) {
            studio_answer(session, call);
            server_give_back(call);
        }
        has_work = call || studio_work(session);
    }
}

exit_status studio_command(const arguments *given) {
    const char *model = given->operands[0];
    const char *trace = given->count > 1 ? given->operands[1] : NULL;
    unsigned port = 0;
    if (!read_port(given->port, &port)) {
        return usage_fail(given->command, "--port is \"%s\", but must be a whole number up to %d",
                          given->port, LAST_PORT);
    }
    if (trace && (strcmp(trace, "-") == 0 || platform_path_content(trace) == PATH_OTHER)) {
        return console_fail("the trace %s is not a file; the studio reads it again for each edit, "
                            "so save it as one",
                            trace);
    }
    if (!*model || platform_path_content(model) == PATH_OTHER) {
        return console_fail("the model %s is not a file; name one, or one that is to be made",
                            model);
    }
    studio session;
    system_catch_interruptions();
    bool is_serving = studio_open(&session, model, trace) &&
                      server_start(port, studio_leave_to_finish) && announce(!given->no_open);
    if (is_serving) {
        answer_calls(&session);
    }
    studio_close(&session);
    return is_serving ? STATUS_OK : STATUS_FAULT;
}
