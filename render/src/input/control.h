/* The state of a form control, shared by the files of this folder. */
#ifndef FL_INPUT_CONTROL_H
#define FL_INPUT_CONTROL_H

#include "input/devices.h"

struct fl_control {
    const struct fl_input_kind *type;      /* of an <input> */
    char *text;                            /* of a field or a range; NULL until its default value is needed */
    bool value_is_dirty, checked_is_dirty; /* they no longer follow their attributes */
    char *unedited;                        /* the text before edits for which `change` is still to come */
    char *mask;                            /* what a password shows */
    size_t anchor, caret;                  /* in bytes */
    bool awaits_select;
    char *radio_name; /* under which it is listed as checked */
};

/* control.c */
/* Made on first use. */
struct fl_control *fl_control_of(fl_node *element);
/* The value of a field or a range as the user sees it, which for a number may not be one yet. */
const char *fl_control_raw_text(fl_node *element);
/* Takes over the text, as the user's edit. */
void fl_control_edit(fl_node *element, char *text);
/* The `input` of a change that is not typing. */
void fl_fire_input(fl_node *element);
/* Fires a plain event that bubbles. */
void fl_control_fire(fl_node *element, const char *type);
/* Fires `change` if the user's edits have changed the value. Accepts any element, and NULL. */
void fl_control_commit(fl_node *element);
void fl_control_reset(fl_node *element);
bool fl_control_is_number(const fl_node *element);

/* activation.c */

/* An element that is in the middle of an action, which its listeners cannot start again. It is on the stack.
 */
struct fl_busy {
    const fl_node *element;
    const char *action;
    const struct fl_busy *outer;
};

/* False if it is at that action already. Otherwise the element is held until the second is called. */
bool fl_begin_action(struct fl_busy *busy, fl_node *element, const char *action);
void fl_end_action(const struct fl_busy *busy, fl_node *element);

/* checked.c */
bool fl_is_checkable(const fl_node *element);
/* Leaves the dirty flag alone. */
void fl_set_checkedness(fl_node *element, bool checked);
void fl_uncheck_other_radios(fl_node *element);
void fl_unlist_radio(fl_node *element);
/* Another radio button of its group that is checked; NULL if there is none. */
fl_node *fl_checked_radio_beside(const fl_node *radio);
/* Tab stops once in a group, at its checked button if it has one. `start` may be NULL. */
bool fl_radio_is_passed_over(const fl_node *element, const fl_node *start);

/* forms.c */

/* What Enter does in a field. */
void fl_submit_implicitly(fl_node *field, const fl_input *input);

/* numbers.c */
/* NaN unless it is one of HTML's floating-point numbers. Accepts NULL. */
double fl_parse_control_number(const char *text);
/* The nearest value that the range allows. Release it with g_free(). */
char *fl_fit_range(const fl_node *element, double number);
/* A press on the thumb only takes hold of it. */
void fl_drag_range(fl_node *element, fl_point point, bool is_press);

/* editing.c */
/* A character or Enter. False if `beforeinput` was prevented. */
bool fl_type_into(fl_node *field, const fl_input *input);
/* Fires `beforeinput`, and gives false if that was prevented or the field cannot be edited. */
bool fl_may_edit(fl_node *field, const fl_input *input, fl_ui_event edit);
/* In a frame: `select`, at the fields whose selection has changed. */
void fl_fire_selects(fl_document *document);
/* Two clicks in a row select a word, and three a line. */
void fl_place_caret(fl_node *field, fl_point point, int clicks);

/* These three give false if the key means nothing to the control. */
bool fl_edit_by_key(fl_node *field, const fl_input *input);
bool fl_step_by_key(fl_node *element, const fl_input *input);
bool fl_choose_radio_by_key(fl_node *radio, const fl_input *input);

#endif
