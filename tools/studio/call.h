/* One call of the page, from its request to its reply. page/protocol.ts says what each holds. */
#ifndef TOOLS_STUDIO_CALL_H
#define TOOLS_STUDIO_CALL_H

#include "support/allocation.h"
#include "support/console.h"
#include "support/json_output.h"

typedef enum failure_code {
    FAILURE_NONE,
    FAILURE_REFUSED,
    FAILURE_TOO_LARGE,
    FAILURE_BAD_REQUEST,
    FAILURE_NOT_FOUND,
    FAILURE_CONFLICT,
    FAILURE_UNWRITABLE,
    FAILURE_FAULTY,
    FAILURE_NO_TRACE
} failure_code;

typedef struct page_call {
    const char *name;
    deem_text body;
    deem_document document;
    const deem_json *request; /* an object, once the body has been read */
    deem_text reply;          /* an object that stays open until the call ends */
    deem_faults heard;        /* what the command's code would have printed meanwhile */
    failure_code failure;
    deem_text error;

    /* Work that may be slow is left to this, which runs on a thread of its own, so that other calls
       are answered meanwhile. It may use only the call and `work`. */
    void (*finish)(struct page_call *self);
    void *work;
} page_call;

void call_init(page_call *self);
void call_free(page_call *self);

/* Makes `request` of `body`, or fails. */
bool call_read_request(page_call *self);

/* Closes the reply, or puts the failure in its place. Returns the status of HTTP. */
int call_end(page_call *self);

/* Only the first failure counts. The message is whole sentences. */
void call_fail(page_call *self, failure_code code, const char *format, ...) DEEM_PRINTF(3, 4);

/* The same, with the first thing that was heard as the message. */
void call_fail_as_heard(page_call *self, failure_code code);

/* Each gives a member of an object of the request, and fails the call if it has another type. The
   first also fails if it is left out or null. Both then give NULL. */
const deem_json *call_need(page_call *self, const deem_json *object, const char *key,
                           deem_json_type type);
const deem_json *call_allow(page_call *self, const deem_json *object, const char *key,
                            deem_json_type type);
const char *call_need_string(page_call *self, const deem_json *object, const char *key);
const char *call_allow_string(page_call *self, const deem_json *object, const char *key);

/* A whole number, 0 or more. The second gives `otherwise` if it is left out. */
uint64_t call_need_count(page_call *self, const deem_json *object, const char *key);
uint64_t call_allow_count(page_call *self, const deem_json *object, const char *key,
                          uint64_t otherwise);

/* Appends a fault, with its place if it has one, as a sentence. */
void fault_add_sentence(deem_text *text, const deem_fault *fault);

/* Appends "faults". Those that have no file are given this one. */
void json_add_faults(deem_text *json, const deem_faults *faults, const char *file);

#endif
