#include "runtime/runtime.h"
const fl_js_environment fl_js_node = {0};
