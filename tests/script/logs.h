/* For snippets that print plain strings, so that what they print can be compared with any engine's. */
#ifndef FL_TEST_LOGS_H
#define FL_TEST_LOGS_H

#include "script/harness.h"

/* attempt() logs a function's result, or the name of what it throws. */
#define LOGGING                                                       \
    "const log = (...all) => console.log(all.map(String).join(' '));" \
    "const attempt = (f) => { try { log(f()); } catch (e) { log(e.name); } };"

#define assert_logs(code, expected) assert_prints("chromium", LOGGING code, expected)

#endif
