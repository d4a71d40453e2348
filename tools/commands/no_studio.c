/* Takes the place of studio.c in a build that lacks the studio's parts. */
#include "commands/commands.h"

exit_status studio_command(const arguments *given) {
    (void)given;
    return console_fail("this deem was built without the studio, which needs CivetWeb and Node.js; "
                        "configure it with --enable-studio to see what is missing");
}
