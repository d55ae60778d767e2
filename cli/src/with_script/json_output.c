#include "with_script/json_output.h"

#include <stdio.h>

json_t *json_output_append(json_t *list, json_t *item) {
    if (json_array_append_new(list, item) == 0)
        return list;
    json_decref(list);
    return NULL;
}

json_t *json_output_lines(const transcript *output, fl_stream stream) {
    json_t *list = json_array();
    for (size_t i = 0; i < transcript_count(output); i++) {
        const transcript_line *line = transcript_at(output, i);
        if (line->stream == stream)
            list = json_output_append(list, json_text(line->text, line->length));
    }
    return list;
}

exit_code json_output_print(json_t *result) {
    if (!result)
        return exit_code_for(FL_ERROR_MEMORY);
    json_dumpf(result, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(15)); /* main() checks the stream */
    putchar('\n');
    json_decref(result);
    return EXIT_FINISHED;
}
