/* What QuickJS has no function for: the jobs in its queue, and the line at which an async function waits.
 * This file and internals.c alone know its private structs. They are found by experiment when a reader first
 * needs them, and a QuickJS in which the experiment fails is left alone. */
#ifndef FL_JS_INTERNALS_H
#define FL_JS_INTERNALS_H

#include "runtime/binding.h"

typedef struct fl_js_ring {
    struct fl_js_ring *previous, *next;
} fl_js_ring;

/* What JS_EnqueueJob() makes. */
typedef struct {
    fl_js_ring link;
    JSContext *realm;
    JSJobFunc *run;
    int argc;
    JSValue argv[];
} fl_js_queued_job;

/* The arguments of a promise's reaction. */
enum { FL_JS_REACTION_HANDLER = 2, FL_JS_REACTION_IS_REJECTION, FL_JS_REACTION_ARGUMENTS = 5 };

typedef struct fl_js_frame fl_js_frame;

typedef struct {
    fl_js_ring *jobs;        /* NULL if the queue was not found */
    const fl_js_ring *seen;  /* the newest job that has been handed out, or else `jobs` */
    fl_js_frame **top_frame; /* NULL if it was not found */
    bool is_cutting;         /* the next error is to show only a part of the stack */
    fl_js_frame *borrowed;   /* the frame that it is then to show, in place of its callers */
} fl_js_internals;

/* While the queue is empty. False if it cannot be read. */
bool fl_js_find_internals(fl_script *script);

/* Each job once, oldest first; then NULL. */
const fl_js_queued_job *fl_js_next_unseen_job(fl_js_internals *internals);
/* The newest job, if it is a reaction that has not been handed out. */
const fl_js_queued_job *fl_js_unseen_reaction(const fl_js_internals *internals);
/* Call before a job is run. */
void fl_js_forget_first_job(fl_js_internals *internals);
bool fl_js_is_reaction(const fl_js_queued_job *job);

/* The frame of the async function that a reaction's handler resumes; NULL for any other handler. */
fl_js_frame *fl_js_awaiting_frame(const fl_script *script, JSValueConst handler);
/* It differs for each `await` of a function. */
uintptr_t fl_js_position_in_code(const fl_script *script, const fl_js_frame *waiting);
/* Right after the job was queued: whether the `await` itself did that, and not a promise as it settled. */
bool fl_js_is_queued_by_await(JSValueConst handler);

/* As fl_js_look_at_stack(), for the innermost frames alone, or else for that of a waiting function. */
char *fl_js_look_at_part(fl_script *script, fl_js_frame *waiting);
/* What the observer's native function does. */
JSValue fl_js_throw_with_stack(JSContext *ctx);

#endif
