/* What the files of the CSS bindings share. */
#ifndef FL_JS_CSS_H
#define FL_JS_CSS_H

#include "dom/node.h"
#include "frameloop/css.h"

/* declaration.c */
extern const fl_js_interface fl_js_declaration_interface;
FL_BINDING(fl_js_get_computed_style);

/* media.c */
extern const fl_js_interface fl_js_media_list_interface, fl_js_media_event_interface;
FL_BINDING(fl_js_match_media);

/* matrix.c */
extern const fl_js_interface fl_js_read_only_matrix_interface, fl_js_matrix_interface;

/* sheet.c */
extern const fl_js_interface fl_js_sheet_interface;

#endif
