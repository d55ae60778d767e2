/* Form controls, with the shapes and colours that they have in Chromium on Linux. */
#include "input/input_state.h"
#include "layout/layout.h"
#include "layout/text.h"
#include "paint/paint.h"

typedef enum { NORMAL, HOVERED, PRESSED, DISABLED, MOODS } mood;

static const fl_color accent[MOODS] = {0x0075FFFF, 0x005CC8FF, 0x3793FFFF, 0xCBCBCBFF};
static const fl_color line[MOODS] = {0x767676FF, 0x4F4F4FFF, 0x8D8D8DFF, 0x7676764D};
static const fl_color face[MOODS] = {0xEFEFEFFF, 0xE5E5E5FF, 0xF5F5F5FF, 0xEFEFEF4D};
static const fl_color paper[MOODS] = {0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFFFF, 0xFFFFFF99};

enum { CORNER = 2, TRACK_HEIGHT = 8 };

static bool may_be_widget(const fl_node *element) {
    return element->tag == FL_TAG_BUTTON || element->tag == FL_TAG_SELECT ||
           fl_control_kind_of(element) != FL_CONTROL_NONE;
}

void fl_paint_note_state(fl_node *element) {
    if (may_be_widget(element))
        fl_node_invalidate(element, FL_DIRTY_PAINT);
}

static mood mood_of(const fl_node *element) {
    if (fl_control_is_disabled(element))
        return DISABLED;
    return element->state & FL_STATE_ACTIVE ? PRESSED : element->state & FL_STATE_HOVER ? HOVERED : NORMAL;
}

static void record_frame(fl_recorder *recorder, fl_rounded_rect shape, fl_color inside, fl_color edge) {
    fl_record_fill(recorder, shape, inside);
    fl_record_ring(recorder, shape, 1, edge);
}

/* The points are shares of the rectangle. */
static void record_mark(fl_recorder *recorder, fl_rect rect, const fl_point points[3], float width,
                        fl_color color) {
    fl_figure mark = {{.rect = rect}, .type = FL_DRAW_LINE, .thickness = width};
    for (int i = 0; i < 3; i++)
        mark.points[i] = (fl_point){points[i].x * rect.width, points[i].y * rect.height};
    fl_record(recorder, (fl_item){.figure = mark, .color = color});
}

static fl_rect centred(fl_rect rect, float width, float height) {
    return (fl_rect){rect.x + (rect.width - width) / 2, rect.y + (rect.height - height) / 2, width, height};
}

static void record_checkable(fl_recorder *recorder, fl_rect rect, bool is_radio, mood m) {
    static const fl_point tick[] = {{0.2F, 0.5F}, {0.4F, 0.7F}, {0.8F, 0.2F}};
    float size = fl_min(rect.width, rect.height);
    fl_rounded_rect shape = fl_round_rect(centred(rect, size, size), is_radio ? size : CORNER);
    fl_color filled = m == DISABLED ? line[m] : accent[m];
    if (!fl_control_is_checked(recorder->node)) {
        record_frame(recorder, shape, paper[m], line[m]);
    } else if (is_radio) {
        record_frame(recorder, shape, paper[m], filled);
        fl_record_fill(recorder, fl_shape_spread(shape, -size * 0.2F), filled);
    } else {
        fl_record_fill(recorder, shape, filled);
        record_mark(recorder, shape.rect, tick, size * 0.16F, paper[m]);
    }
}

static void record_track(fl_recorder *recorder, fl_rect rect, float filled, mood m) {
    fl_rounded_rect track = fl_round_rect(rect, rect.height), bar = track;
    bar.rect.width = filled;
    if (filled < rect.width - track.radii[1].x / 2)
        bar.radii[1] = bar.radii[2] = (fl_point){0};
    fl_fit_radii(&bar);
    fl_record_fill(recorder, track, face[m]);
    fl_record_fill(recorder, bar, accent[m]);
    fl_record_ring(recorder, track, 1, m == DISABLED ? line[m] : (line[m] & ~0xFFU) | 0x80);
}

static void record_range(fl_recorder *recorder, mood m) {
    fl_rect rect = fl_content_box(recorder->node), thumb = centred(rect, FL_THUMB_SIZE, FL_THUMB_SIZE);
    thumb.x = rect.x + (rect.width - FL_THUMB_SIZE) * fl_max((float)fl_control_fraction(recorder->node), 0);
    record_track(recorder, centred(rect, rect.width - 2, TRACK_HEIGHT),
                 thumb.x - rect.x + FL_THUMB_SIZE / 4.0F, m);
    fl_record_fill(recorder, fl_round_rect(thumb, FL_THUMB_SIZE), accent[m]);
}

static void record_progress(fl_recorder *recorder, fl_rect rect) {
    float fraction = fl_max((float)fl_control_fraction(recorder->node), 0);
    record_track(recorder, centred(rect, rect.width, rect.height / 2), floorf(rect.width * fraction), NORMAL);
}

bool fl_record_widget(fl_recorder *recorder, fl_rect rect) {
    static const fl_point arrow[] = {{0.1F, 0.3F}, {0.5F, 0.7F}, {0.9F, 0.3F}};
    const fl_node *element = recorder->node;
    if (fl_style_is(element->style, FL_CSS_APPEARANCE, FL_KEY_NONE) || !may_be_widget(element))
        return false;
    mood m = mood_of(element);
    fl_control_kind kind = fl_control_kind_of(element);
    if (kind == FL_CONTROL_CHECKBOX || kind == FL_CONTROL_RADIO)
        record_checkable(recorder, rect, kind == FL_CONTROL_RADIO, m);
    else if (kind == FL_CONTROL_RANGE)
        record_range(recorder, m);
    else if (kind == FL_CONTROL_PROGRESS)
        record_progress(recorder, rect);
    else if (kind == FL_CONTROL_TEXT)
        record_frame(recorder, fl_round_rect(rect, CORNER),
                     fl_style_color(element->style, FL_CSS_BACKGROUND_COLOR), line[m]);
    else
        record_frame(recorder, fl_round_rect(rect, CORNER),
                     element->tag == FL_TAG_SELECT ? paper[m] : face[m == DISABLED ? NORMAL : m], line[m]);
    if (element->tag == FL_TAG_SELECT)
        record_mark(recorder, centred((fl_rect){rect.width - 18, 0, 18, rect.height}, 10, 10), arrow, 2,
                    fl_style_color(element->style, FL_CSS_COLOR));
    return true;
}

/* From the field's corner. False if it has none. */
static bool find_caret(const fl_node *element, fl_rect *caret) {
    const fl_node *value = element->generated[FL_PSEUDO_VALUE];
    if (!(element->state & FL_STATE_FOCUS) || fl_control_kind_of(element) != FL_CONTROL_TEXT || !value ||
        !value->style)
        return false;
    *caret =
        fl_rect_moved(fl_caret_rect(value, fl_control_caret(element)), value->box.rect.x, value->box.rect.y);
    caret->width = 1;
    return true;
}

fl_point fl_field_scroll(const fl_node *element) {
    fl_rect caret;
    if (!find_caret(element, &caret))
        return (fl_point){0};
    fl_rect content = fl_content_box(element);
    float below = element->tag == FL_TAG_TEXTAREA ? caret.y + caret.height - content.y - content.height : 0;
    return (fl_point){ceilf(fl_max(caret.x - content.x - content.width, 0)), ceilf(fl_max(below, 0))};
}

/* DEVIATION: it does not blink, so that a page at rest needs no frames. */
void fl_record_caret(fl_recorder *recorder) {
    fl_rect caret;
    if (!find_caret(recorder->node, &caret))
        return;
    fl_point scroll = fl_field_scroll(recorder->node);
    fl_record_fill(recorder, (fl_rounded_rect){.rect = fl_rect_moved(caret, -scroll.x, -scroll.y)},
                   fl_style_color(recorder->node->style, FL_CSS_COLOR));
}
