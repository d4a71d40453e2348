#include "studio/server.h"

#include "studio/system.h"
#include "support/assets.h"
#include <civetweb.h>
#include <errno.h>
#include <stdatomic.h>
#include <string.h>

enum {
    SECRET_BYTES = 16,
    SECRET_DIGITS = 2 * SECRET_BYTES,
    MOST_REQUEST_BYTES = 64 * 1024 * 1024,
    PIECE_BYTES = 16 * 1024
};

typedef struct queued_call {
    page_call call; /* first, so that it can be cast back */
    bool is_answered;
    struct queued_call *next;
} queued_call;

static struct {
    char token[SECRET_DIGITS + 1];
    char ticket[SECRET_DIGITS + 1]; /* of the invitation */
    atomic_bool ticket_is_spent;
    char address[80];
    char invitation[80];
    bool (*skips_queue)(page_call *call);

    deem_mutex lock; /* of all that follows */
    deem_condition_variable arrival;
    deem_condition_variable answer;
    queued_call *first_waiting;
    char complaint[256]; /* CivetWeb's first */
} server;

static void send_reply(struct mg_connection *connection, int status, const char *header,
                       const void *body, size_t size) {
    mg_printf(connection,
              "HTTP/1.1 %d %s\r\n%s\r\nContent-Length: %zu\r\n"
              "Cache-Control: no-store\r\n"
              "Connection: close\r\n"
              "Content-Security-Policy: default-src 'none'; script-src 'self'; connect-src 'self'; "
              "style-src 'self' 'unsafe-inline'; img-src data: blob:; base-uri 'none'; "
              "form-action 'none'; frame-ancestors 'none'\r\n"
              "Cross-Origin-Resource-Policy: same-origin\r\n"
              "Referrer-Policy: no-referrer\r\n"
              "X-Content-Type-Options: nosniff\r\n\r\n",
              status, mg_get_response_code_text(connection, status), header, size);
    mg_write(connection, body, size);
}

/* What follows "/SECRET" in the path, or NULL. Its time does not tell how much of a guess is right.
 */
static const char *after_secret(const char *path, const char *secret) {
    if (strlen(path) <= SECRET_DIGITS || path[0] != '/') {
        return NULL;
    }
    int difference = 0;
    for (size_t i = 0; i < SECRET_DIGITS; i++) {
        difference |= path[i + 1] ^ secret[i];
    }
    return difference == 0 ? path + 1 + SECRET_DIGITS : NULL;
}

/* A site whose name has been pointed at this machine still sends that name. */
static bool is_own_host(const char *host, int port) {
    static const char *const names[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; host && i < sizeof names / sizeof *names; i++) {
        char own[32];
        snprintf(own, sizeof own, "%s:%d", names[i], port);
        if (strcmp(host, own) == 0 || (port == 80 && strcmp(host, names[i]) == 0)) {
            return true;
        }
    }
    return false;
}

static bool check_sender(struct mg_connection *connection, page_call *call) {
    const char *host = mg_get_header(connection, "Host");
    const char *origin = mg_get_header(connection, "Origin");
    if (!is_own_host(host, mg_get_request_info(connection)->server_port)) {
        call_fail(call, FAILURE_REFUSED, "The studio answers only to 127.0.0.1 and localhost.");
    } else if (origin && (strncmp(origin, "http://", 7) != 0 || strcmp(origin + 7, host) != 0)) {
        call_fail(call, FAILURE_REFUSED, "The studio answers only its own page.");
    }
    return !call->failure;
}

static bool read_body(struct mg_connection *connection, page_call *call) {
    long long promised = mg_get_request_info(connection)->content_length;
    char piece[PIECE_BYTES];
    for (int size; promised <= MOST_REQUEST_BYTES && call->body.length <= MOST_REQUEST_BYTES &&
                   (size = mg_read(connection, piece, sizeof piece)) > 0;) {
        deem_text_add_bytes(&call->body, piece, (size_t)size);
    }
    if (promised > MOST_REQUEST_BYTES || call->body.length > MOST_REQUEST_BYTES) {
        call_fail(call, FAILURE_TOO_LARGE,
                  "The request is over %d MiB, which is the most that the studio takes.",
                  MOST_REQUEST_BYTES >> 20);
    } else if ((long long)call->body.length < promised) {
        call_fail(call, FAILURE_BAD_REQUEST, "The request was cut off.");
    }
    return !call->failure;
}

/* A browser reads no reply until it has sent all of its request. */
static void discard_body(struct mg_connection *connection) {
    char piece[PIECE_BYTES];
    size_t pieces_left = 4 * MOST_REQUEST_BYTES / PIECE_BYTES;
    while (pieces_left > 0 && mg_read(connection, piece, sizeof piece) > 0) {
        pieces_left--;
    }
}

static DEEM_THREAD_RESULT finish_call(void *data) {
    page_call *call = data;
    console_redirect(&(console_listener){.heard = &call->heard});
    call->finish(call);
    console_redirect(NULL);
    return 0;
}

static void await_answer(queued_call *queued) {
    deem_mutex_lock(&server.lock);
    queued_call **end = &server.first_waiting;
    while (*end) {
        end = &(*end)->next;
    }
    *end = queued;
    deem_condition_wake_one(&server.arrival);
    while (!queued->is_answered) {
        deem_condition_wait(&server.answer, &server.lock);
    }
    deem_mutex_unlock(&server.lock);
}

static void answer(queued_call *queued) {
    if (!server.skips_queue(&queued->call)) {
        await_answer(queued);
    }
    if (!queued->call.finish) {
        return;
    }
    /* CivetWeb's own threads have stacks too small for a deep model. */
    deem_thread thread;
    if (deem_thread_start(&thread, finish_call, &queued->call)) {
        deem_thread_join(thread);
    } else {
        finish_call(&queued->call);
    }
}

page_call *server_take_call(int milliseconds) {
    deem_mutex_lock(&server.lock);
    if (!server.first_waiting && milliseconds > 0) {
        system_wait(&server.arrival, &server.lock, milliseconds);
    }
    queued_call *taken = server.first_waiting;
    server.first_waiting = taken ? taken->next : NULL;
    deem_mutex_unlock(&server.lock);
    return taken ? &taken->call : NULL;
}

void server_give_back(page_call *answered) {
    deem_mutex_lock(&server.lock);
    ((queued_call *)answered)->is_answered = true;
    deem_condition_wake_all(&server.answer);
    deem_mutex_unlock(&server.lock);
}

static bool send_page_file(struct mg_connection *connection, const char *path) {
    static const struct {
        const char *path;
        const char *header;
        const unsigned char *text;
    } files[] = {{"/", "Content-Type: text/html; charset=utf-8", studio_html},
                 {"/studio.css", "Content-Type: text/css; charset=utf-8", studio_style},
                 {"/studio.js", "Content-Type: text/javascript; charset=utf-8", studio_script}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        if (strcmp(path, files[i].path) == 0) {
            send_reply(connection, 200, files[i].header, files[i].text,
                       strlen((const char *)files[i].text));
            return true;
        }
    }
    return false;
}

/* Returns whether it has replied. If not, the call holds the reply. */
static bool route(struct mg_connection *connection, queued_call *queued) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    const char *whole_path = request->local_uri ? request->local_uri : "";
    const char *path = after_secret(whole_path, server.token);
    bool is_get = strcmp(request->request_method, "GET") == 0;
    bool is_invited = is_get && after_secret(whole_path, server.ticket) &&
                      !atomic_exchange(&server.ticket_is_spent, true);
    if (is_invited || (is_get && path && !*path)) {
        char header[64];
        snprintf(header, sizeof header, "Location: /%s/", server.token);
        send_reply(connection, 303, header, "", 0);
        return true;
    }
    if (!path) {
        call_fail(&queued->call, FAILURE_REFUSED,
                  "This address lacks the studio's token. Use the whole of the one that deem "
                  "studio printed; it is new for each run.");
    } else if (is_get && send_page_file(connection, path)) {
        return true;
    } else if (strcmp(request->request_method, "POST") != 0 || strncmp(path, "/api/", 5) != 0) {
        call_fail(&queued->call, FAILURE_NOT_FOUND, "The studio has no such page.");
    } else if (read_body(connection, &queued->call)) {
        queued->call.name = path + 5;
        answer(queued);
    }
    return false;
}

/* Taking every request here leaves CivetWeb no chance to serve a file. */
static int serve(struct mg_connection *connection) {
    queued_call queued = {0};
    page_call *call = &queued.call;
    call_init(call);
    if (!check_sender(connection, call) || !route(connection, &queued)) {
        int status = call_end(call);
        send_reply(connection, status, "Content-Type: application/json", call->reply.bytes,
                   call->reply.length);
    }
    if (call->failure == FAILURE_TOO_LARGE) {
        discard_body(connection);
    }
    call_free(call);
    return 1;
}

static int keep_complaint(const struct mg_connection *connection, const char *message) {
    (void)connection;
    deem_mutex_lock(&server.lock);
    if (!server.complaint[0]) {
        snprintf(server.complaint, sizeof server.complaint, "%s", message);
    }
    deem_mutex_unlock(&server.lock);
    return 1;
}

static bool make_secret(char digits[SECRET_DIGITS + 1]) {
    unsigned char bytes[SECRET_BYTES];
    if (!system_fill_randomly(bytes, sizeof bytes)) {
        console_fail("cannot get random bytes for the token: %s", strerror(errno));
        return false;
    }
    for (size_t i = 0; i < sizeof bytes; i++) {
        snprintf(digits + 2 * i, 3, "%02x", (unsigned)bytes[i]);
    }
    return true;
}

/* CivetWeb tells the cause only in words. */
static void say_why_not_listening(unsigned port) {
    if (strstr(server.complaint, strerror(EADDRINUSE))) {
        console_fail("port %u is in use; give another with --port, or leave that out to take any "
                     "that is free",
                     port);
    } else {
        console_fail("cannot listen on port %u: %s", port, server.complaint);
    }
}

bool server_start(unsigned port, bool (*skips_queue)(page_call *call)) {
    server.skips_queue = skips_queue;
    if (!make_secret(server.token) || !make_secret(server.ticket)) {
        return false;
    }
    if (!deem_mutex_init(&server.lock) || !deem_condition_init(&server.arrival) ||
        !deem_condition_init(&server.answer)) {
        console_fail("cannot start the server's threads");
        return false;
    }
    char loopback[32];
    snprintf(loopback, sizeof loopback, "127.0.0.1:%u", port);
    const char *options[] = {"listening_ports", loopback, "num_threads", "24",
                             "tcp_nodelay",     "1",      NULL};
    mg_init_library(0);
    struct mg_context *context =
        mg_start(&(struct mg_callbacks){.begin_request = serve, .log_message = keep_complaint},
                 NULL, options);
    struct mg_server_port bound = {0};
    if (!context || mg_get_server_ports(context, 1, &bound) != 1) {
        say_why_not_listening(port);
        return false;
    }
    snprintf(server.address, sizeof server.address, "http://127.0.0.1:%d/%s/", bound.port,
             server.token);
    snprintf(server.invitation, sizeof server.invitation, "http://127.0.0.1:%d/%s", bound.port,
             server.ticket);
    return true;
}

const char *server_address(void) {
    return server.address;
}

const char *server_invitation(void) {
    return server.invitation;
}
