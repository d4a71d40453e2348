/* The subcommands, and the arguments that they are given. */
#ifndef TOOLS_COMMANDS_COMMANDS_H
#define TOOLS_COMMANDS_COMMANDS_H

#include "base/memory.h"
#include "support/console.h"

typedef struct arguments {
    const char *command;
    char **operands; /* as many as the command needs, the model first */
    size_t count;
    bool json;
    bool all;
    bool quiet;
    const char *output;   /* of --record or --output; else NULL */
    const char *dither;   /* of --dither; else NULL */
    const char *marks;    /* of --marks; else NULL */
    deem_array scenarios; /* of const char *: each --scenario */
    deem_array only;      /* the same for --only */
    bool write;
    const char *port; /* of --port; else NULL */
    bool no_open;
} arguments;

exit_status check_command(const arguments *given);
exit_status curve_command(const arguments *given);
exit_status run_command(const arguments *given);
exit_status replay_command(const arguments *given);
exit_status fit_command(const arguments *given);
exit_status report_command(const arguments *given);
exit_status studio_command(const arguments *given);

/* Says what is wrong with the command line and where help is, and returns STATUS_USAGE. `command`
   may be NULL. */
exit_status usage_fail(const char *command, const char *format, ...) DEEM_PRINTF(2, 3);

#endif
