/* Every module that a script has named, and what became of it.
 *
 * QuickJS frees a module whose import fails, though others in a cycle may point to it. So it never hears of a
 * failure: it gets an empty module, and the error waits here until something is about to run. */
#ifndef FL_JS_MODULE_MAP_H
#define FL_JS_MODULE_MAP_H

#include "runtime/runtime.h"

typedef struct {
    char *name; /* in QuickJS, and of its source. It ends with the suffix */
    char *address;
    char *suffix;            /* a query or fragment, with which a file is a module of its own */
    JSModuleDef *definition; /* NULL until it is loaded */
    JSValue value;           /* a JSON module's; or, if it failed, the error */
    bool failed;
    GPtrArray *imports;
    fl_js_place first_import;
    fl_time arrival; /* when a real engine would have it; 0 if it came with the main file */
    uint64_t visit;
} fl_js_module;

/* Adds it if it is new. NULL if it threw. */
fl_js_module *fl_js_module_add(JSContext *ctx, const char *name, const char *address, const char *suffix);
/* NULL if there is none. */
fl_js_module *fl_js_module_find(JSContext *ctx, const char *name);

typedef struct {
    const fl_js_module *failure; /* the first; or NULL */
    fl_time arrival;             /* the last */
} fl_js_module_survey;

/* Looks through a module and all that it imports. */
fl_js_module_survey fl_js_survey_module(JSContext *ctx, fl_js_module *module);

/* modules.c */
/* Loads it and its imports, unless that has been done. False if memory ran out. */
bool fl_js_load_module(JSContext *ctx, fl_js_module *module);
/* Runs what has not run, and gives a promise; or throws what has failed already. */
JSValue fl_js_evaluate_module(JSContext *ctx, fl_js_module *module);

/* dynamic_import.c */
/* The `then` of a thenable that loads a module in later tasks, and resolves with its namespace. */
JSValue fl_js_import_later(JSContext *ctx, fl_js_module *module);

#endif
