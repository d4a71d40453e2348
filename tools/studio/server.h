/* HTTP on loopback, for the studio's own user. CivetWeb's threads check each request and serve the
   page. They queue its calls for one thread, which alone touches the studio's state.

   A process has one server, which lasts until the process ends. */
#ifndef TOOLS_STUDIO_SERVER_H
#define TOOLS_STUDIO_SERVER_H

#include "studio/call.h"

/* Port 0 is any that is free. A call that passes the test goes straight to its `finish`. Says why,
 * if it fails. */
bool server_start(unsigned port, bool (*skips_queue)(page_call *call));

/* The page's address, with the token. */
const char *server_address(void);

/* An address that leads there once. Other users can read a browser's command line, so that must
   not hold the token. */
const char *server_invitation(void);

/* The call that has waited longest, or NULL if none comes in this time. Give it back when it has
   been answered. */
page_call *server_take_call(int milliseconds);
void server_give_back(page_call *answered);

#endif
