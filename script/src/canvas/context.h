/* CanvasRenderingContext2D, whose members are spread over the files of this folder. */
#ifndef FL_JS_CANVAS_CONTEXT_H
#define FL_JS_CANVAS_CONTEXT_H

#include "dom/node.h"
#include "frameloop/canvas.h"

typedef struct {
    char text[28];
    uint32_t color;
} fl_js_known_color;

typedef struct {
    fl_js_element_part part;
    fl_canvas *canvas;
    JSValue shaders[2];                    /* the objects that fillStyle and strokeStyle were last set to */
    fl_js_known_color known_colors[31][2]; /* by a hash of the text: a page sets the same few many times */
} fl_js_context;

static inline fl_canvas *fl_js_this_canvas(const fl_js_call *call) {
    return ((fl_js_context *)call->self)->canvas;
}

/* drawing.c */
extern const fl_js_member fl_js_drawing_members[];
/* Reads `count` arguments from `first` on. 1 if all are finite, 0 if one is not, and -1 if it threw. */
int fl_js_read_numbers(JSContext *ctx, const fl_js_call *call, int first, int count, double *numbers);
/* A <canvas> or an <img>; NULL if it threw. */
fl_node *fl_js_require_picture(JSContext *ctx, JSValueConst value);

/* settings.c */
extern const fl_js_member fl_js_settings_members[];

/* inks.c */
extern const fl_js_member fl_js_ink_members[];
extern const fl_js_interface fl_js_gradient_interface, fl_js_pattern_interface;

/* image_data.c */
extern const fl_js_member fl_js_image_data_members[];
extern const fl_js_interface fl_js_image_data_interface;

#endif
