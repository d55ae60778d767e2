/* Which children of a node a stage has to visit, so that a change to one of many costs no walk over the rest.
 * Only a node with many children keeps a roll, from one full walk until its children change in some
 * other way than by being appended. */
#ifndef FL_DOM_ROLL_H
#define FL_DOM_ROLL_H

#include "frameloop/containers.h"
#include "frameloop/document.h"

typedef enum { FL_STYLE_ROLL, FL_PAINT_ROLL, FL_ROLLS } fl_roll_kind;

typedef struct {
    FL_ARRAY(fl_node *) marked;
    size_t most;       /* with more than these a full walk is as quick. 0: the roll is void */
    fl_node *appended; /* paint's: the first of the children at the end that have no place yet; or NULL */
} fl_roll;

#define FL_NO_PLACE UINT32_MAX

/* Sets a flag of that stage on the node, and enters the node in its parent's roll. */
void fl_node_mark(fl_node *node, fl_roll_kind kind, unsigned flag);
void fl_roll_enter(fl_node *child, fl_roll_kind kind);
/* Before a walk over all of about `count` children, which must give each its place. */
void fl_roll_start(fl_node *parent, fl_roll_kind kind, size_t count);
/* The roll in the order of places, with each child once. NULL if all the children must be walked. */
fl_roll *fl_roll_call(fl_node *parent, fl_roll_kind kind);
/* Takes the first `count` off, and leaves those that were entered while they were visited. */
void fl_roll_dismiss(fl_roll *roll, size_t count);
/* The child has just become its parent's last. */
void fl_rolls_append(fl_node *child);
/* The next walks over its children must be full ones. It accepts NULL. */
void fl_rolls_void(fl_node *parent);
void fl_rolls_drop(fl_node *parent);

#endif
