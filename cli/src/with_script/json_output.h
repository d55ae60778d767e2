/* What the results of --json have in common. */
#ifndef CLI_JSON_OUTPUT_H
#define CLI_JSON_OUTPUT_H

#include "json_text.h"
#include "message.h"
#include "with_script/transcript.h"

#include <jansson.h>

/* Gives the list; or NULL, with both released, when memory runs out. */
json_t *json_output_append(json_t *list, json_t *item);
json_t *json_output_lines(const transcript *output, fl_stream stream);
/* Prints and releases it. NULL means that memory ran out. */
exit_code json_output_print(json_t *result);

#endif
