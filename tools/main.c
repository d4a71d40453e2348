/* The deem command: reads the command line, and hands it to a subcommand. */
#include "base/nearest.h"
#include "commands/commands.h"
#include "support/allocation.h"
#include "support/output.h"
#include "support/platform.h"
#include <stdlib.h>
#include <string.h>

typedef struct subcommand {
    const char *name;
    exit_status (*run)(const arguments *given);
    const char *synopsis;
    const char *summary;
    const char *needs[2]; /* what each required operand is */
    size_t most;          /* operands */
    const char *options[7];
    const char *help;
} subcommand;

static const subcommand subcommands[] = {
    {"check",
     check_command,
     "MODEL...",
     "Find faults and likely mistakes, and list what the game must register",
     {"a model"},
     SIZE_MAX,
     {"--quiet"},
     "Each model is loaded by itself. Warnings leave the exit status 0.\n\n"
     "  -q, --quiet   print faults and warnings only\n"},
    {"curve",
     curve_command,
     "MODEL NAME [X...]",
     "Plot a curve, or print its y for each X",
     {"a model", "the name of a curve"},
     SIZE_MAX,
     {NULL},
     "NAME is a curve of the model, or a stock curve such as deem/logistic.\n"},
    {"run",
     run_command,
     "MODEL SCENARIO... [--json] [--record TRACE]",
     "Play scenarios, show each decision, and check what they expect",
     {"a model", "a scenario"},
     SIZE_MAX,
     {"--json", "--record", "--all", "--quiet"},
     "A scenario is one agent in a world that is written down:\n\n"
     "  {\"profile\": \"guard\", \"steps\": [{\"agent\": {\"health\": 20}, \"expect\": "
     "\"flee\"}]}\n\n"
     "      --json           print one line of JSON for each tick\n"
     "      --record TRACE   write a full trace, for replay and report\n"
     "      --all            show every candidate, not just the best 8\n"
     "  -q, --quiet          print unmet expectations only\n"},
    {"replay",
     replay_command,
     "MODEL TRACE [--json]",
     "Judge a trace's decisions under this model, and list those that change",
     {"a model", "a trace"},
     2,
     {"--json", "--all"},
     "Each is judged by itself, from the state that was recorded. TRACE is a full\n"
     "trace, or - for standard input. Changes leave the exit status 0.\n\n"
     "      --json   print one line of JSON for each change\n"
     "      --all    list every kind of change; with --json, every candidate\n"},
    {"fit",
     fit_command,
     "MODEL [TRACE...] [--marks FILE] [--scenario FILE]...",
     "Find the smallest edit that makes the model choose as marks say",
     {"a model"},
     SIZE_MAX,
     {"--marks", "--scenario", "--all", "--only", "--write", "--json"},
     "A mark says what one decision of a full trace should have been:\n\n"
     "  {\"tick\": 35, \"agent\": \"1\", \"want\": \"attack(wolf)\"}\n\n"
     "Marks that the game put into a trace count too.\n\n"
     "      --marks FILE      read marks, one on each line\n"
     "      --scenario FILE   take each \"expect\" as a mark; may be repeated\n"
     "      --all             let every number move, to learn from many marks\n"
     "      --only PATTERN    move only numbers under that name; may be repeated\n"
     "      --write           apply the best edit to the model's files\n"
     "      --json            print one line of JSON for each edit\n"},
    {"report",
     report_command,
     "MODEL [TRACE] -o PAGE.html",
     "Write one page of curves, trees, statistics and timelines",
     {"a model"},
     2,
     {"--output", "--dither"},
     "The page works offline. TRACE may be light or full, or - for standard input.\n\n"
     "  -o, --output PAGE      the page to write\n"
     "      --dither SECONDS   how soon a return counts as dithering (default 2)\n"},
    {"studio",
     studio_command,
     "MODEL [TRACE] [--port N] [--no-open]",
     "Tune the model in the browser, against a playtest or a running game",
     {"a model"},
     2,
     {"--port", "--no-open"},
     "It prints the page's address, and runs until Ctrl-C. MODEL need not exist yet,\n"
     "and TRACE may be one that a game is still writing, or has yet to start.\n\n"
     "      --port N    listen on this port, and not on any that is free\n"
     "      --no-open   do not open the browser\n"},
};

enum {
    SUBCOMMAND_COUNT = sizeof subcommands / sizeof *subcommands
};

exit_status usage_fail(const char *command, const char *format, ...) {
    deem_text message = new_text();
    va_list values;
    va_start(values, format);
    deem_text_format_list(&message, format, values);
    va_end(values);
    console_fail("%s", deem_text_string(&message));
    deem_text_free(&message);
    console_line(stderr, STYLE_PLAIN, "Try \"deem %s%s--help\".", command ? command : "",
                 command ? " " : "");
    return STATUS_USAGE;
}

static void print_overview(FILE *stream) {
    fputs("Usage: deem COMMAND ...\n\n"
          "Work on a deem model with no game and no compiler.\n\n",
          stream);
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        console_print(stream, STYLE_BOLD, "  deem %s", subcommands[i].name);
        fprintf(stream, " %s\n      %s\n", subcommands[i].synopsis, subcommands[i].summary);
    }
    fputs("\n  -h, --help      show this help, or after a command, its own\n"
          "      --version   show the version\n\n"
          "The exit status is 0 for success, 1 for a faulty file or an unmet expectation,\n"
          "2 for wrong usage, and 3 for a mark that fit cannot meet.\n"
          "\"man deem\" has the rest.\n",
          stream);
}

static exit_status print_help(const subcommand *command) {
    printf("Usage: deem %s %s\n\n%s.\n%s", command->name, command->synopsis, command->summary,
           command->help);
    return STATUS_OK;
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* A negative X is no option. */
static bool is_option(const char *word) {
    char *end = NULL;
    (void)strtod(word, &end);
    return word[0] == '-' && word[1] != '\0' && end == word;
}

static const char *long_form(const char *option) {
    if (strcmp(option, "-o") == 0) {
        return "--output";
    }
    return strcmp(option, "-q") == 0 ? "--quiet" : option;
}

static exit_status check_option(const subcommand *command, const char *option) {
    deem_nearest nearest = {.wanted = option};
    for (const char *const *known = command->options; *known; known++) {
        if (strcmp(*known, option) == 0) {
            return STATUS_OK;
        }
        deem_nearest_consider(&nearest, *known);
    }
    if (nearest.best) {
        return usage_fail(command->name, "%s has no option %s; did you mean %s?", command->name,
                          option, nearest.best);
    }
    return usage_fail(command->name, "%s has no option %s", command->name, option);
}

/* An option that takes a value, which goes into `field` or is added to `list`. */
typedef struct valued_option {
    const char *name;
    const char *needs;
    const char **field;
    deem_array *list;
} valued_option;

static exit_status set_value(const char *command, const valued_option *option, char *value) {
    if (!value || !*value || is_option(value)) {
        return usage_fail(command, "%s needs %s", option->name, option->needs);
    }
    if (option->list) {
        array_push_pointer(option->list, value);
    } else if (*option->field) {
        return usage_fail(command, "%s is given twice", option->name);
    } else {
        *option->field = value;
    }
    return STATUS_OK;
}

/* Leaves `*words` at the last word that the option takes. */
static exit_status read_option(const subcommand *command, char ***words, arguments *given) {
    char *value = strchr(**words, '=');
    if (value) {
        *value++ = '\0';
    }
    const char *option = long_form(**words);
    if (check_option(command, option) != STATUS_OK) {
        return STATUS_USAGE;
    }
    const valued_option valued[] = {
        {"--record", "the name of a file to write", &given->output, NULL},
        {"--output", "the name of a file to write", &given->output, NULL},
        {"--dither", "a number of seconds", &given->dither, NULL},
        {"--port", "the number of a port", &given->port, NULL},
        {"--marks", "the name of a file of marks", &given->marks, NULL},
        {"--scenario", "the name of a scenario", NULL, &given->scenarios},
        {"--only", "the name of an option or a curve", NULL, &given->only}};
    for (size_t i = 0; i < sizeof valued / sizeof *valued; i++) {
        if (strcmp(option, valued[i].name) == 0) {
            return set_value(command->name, &valued[i], value ? value : *++*words);
        }
    }
    if (value) {
        return usage_fail(command->name, "%s takes no value", option);
    }
    given->json |= strcmp(option, "--json") == 0;
    given->all |= strcmp(option, "--all") == 0;
    given->write |= strcmp(option, "--write") == 0;
    given->no_open |= strcmp(option, "--no-open") == 0;
    given->quiet |= strcmp(option, "--quiet") == 0;
    return STATUS_OK;
}

static exit_status check_operands(const subcommand *command, const arguments *given) {
    if (given->count < 2 && command->needs[given->count]) {
        return usage_fail(command->name, "%s needs %s: deem %s %s", command->name,
                          command->needs[given->count], command->name, command->synopsis);
    }
    if (given->count > command->most) {
        return usage_fail(command->name, "\"%s\" is one argument too many: deem %s %s",
                          given->operands[command->most], command->name, command->synopsis);
    }
    for (size_t i = 0; given->output && i < given->count; i++) {
        if (output_is_same_file(given->output, given->operands[i])) {
            return usage_fail(command->name, "writing %s would overwrite %s; choose another name",
                              given->output, given->operands[i]);
        }
    }
    return STATUS_OK;
}

/* Gathers the operands at the front of `words`, which ends with NULL. */
static exit_status run_subcommand(const subcommand *command, char **words, arguments *given) {
    bool options_ended = false;
    for (; *words; words++) {
        if (options_ended || !is_option(*words)) {
            given->operands[given->count++] = *words;
        } else if (strcmp(*words, "--") == 0) {
            options_ended = true;
        } else if (is_help(*words)) {
            return print_help(command);
        } else if (read_option(command, &words, given) != STATUS_OK) {
            return STATUS_USAGE;
        }
    }
    return check_operands(command, given) == STATUS_OK ? command->run(given) : STATUS_USAGE;
}

/* Says why if there is none. */
static const subcommand *find_subcommand(const char *name) {
    deem_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < SUBCOMMAND_COUNT; i++) {
        if (strcmp(subcommands[i].name, name) == 0) {
            return &subcommands[i];
        }
        deem_nearest_consider(&nearest, subcommands[i].name);
    }
    if (nearest.best) {
        usage_fail(NULL, "there is no command \"%s\"; did you mean \"%s\"?", name, nearest.best);
    } else {
        usage_fail(NULL, "there is no command \"%s\"", name);
    }
    return NULL;
}

static exit_status dispatch(char **words) {
    if (!words[0]) {
        print_overview(stderr);
        return STATUS_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("deem %s\n", deem_version());
        return STATUS_OK;
    }
    bool wants_help = is_help(words[0]) || strcmp(words[0], "help") == 0;
    if (wants_help && !words[1]) {
        print_overview(stdout);
        return STATUS_OK;
    }
    const subcommand *command = find_subcommand(words[wants_help]);
    if (!command) {
        return STATUS_USAGE;
    }
    arguments given = {.command = command->name, .operands = words + 1};
    exit_status status =
        wants_help ? print_help(command) : run_subcommand(command, words + 1, &given);
    array_free_pointers(&given.scenarios);
    array_free_pointers(&given.only);
    return status;
}

int main(int count, char **words) {
    exit_status status = dispatch(platform_start(words) + (count > 0));
    fflush(stdout);
    int error = console_output_error();
    if (error) {
        status = console_fail("cannot write to standard output: %s", strerror(error));
    }
    return (int)status;
}
