/* Form controls: <input>, <textarea>, <button>, <progress>, <label> and <form>.
 * https://html.spec.whatwg.org/multipage/input.html The setters fire no `input` or `change`. */
#ifndef FRAMELOOP_CONTROLS_H
#define FRAMELOOP_CONTROLS_H

#include "frameloop/dom.h"

FL_BEGIN_API

/* The `type` property of an <input>, a <button> or a <textarea>; "" for other elements. */
const char *fl_control_type(const fl_node *element);
/* By its own attribute, or by that of a <fieldset> around it. */
bool fl_control_is_disabled(const fl_node *element);

/* Good until the element changes. */
const char *fl_control_value(fl_node *element);
void fl_control_set_value(fl_node *element, const char *value);

/* Of a number, a range or a <progress>; else NaN. */
double fl_control_number(fl_node *element);
/* These two give false unless it is a number or a range. The second is stepUp(), and also needs a step. */
bool fl_control_set_number(fl_node *element, double number);
bool fl_control_step(fl_node *element, int steps);
double fl_progress_max(const fl_node *element);

bool fl_control_is_checked(const fl_node *element);
void fl_control_set_checked(fl_node *element, bool checked);

/* In UTF-16 code units, as in the DOM. */
typedef struct {
    size_t start, end;
    bool is_backward;
} fl_selection;

/* False unless it is a text field. */
bool fl_control_selection(fl_node *element, fl_selection *selection);
void fl_control_select(fl_node *element, fl_selection selection);

/* These two give NULL if there is none. */
fl_node *fl_control_form(const fl_node *element);
fl_node *fl_label_control(const fl_node *label);

/* A control may stand outside its form, and name it. */
bool fl_form_lists(const fl_node *form, const fl_node *node);
/* The first if `after` is NULL; NULL after the last. */
fl_node *fl_form_next_control(const fl_node *form, const fl_node *after);

/* Unless a `required` control is empty, fires `submit`, and warns unless that is prevented: nothing
 * navigates. `submitter` may be NULL. */
void fl_form_request_submit(fl_node *form, fl_node *submitter);
/* Fires `reset`, and unless that is prevented gives the controls their default values. */
void fl_form_reset(fl_node *form);

FL_END_API

#endif
