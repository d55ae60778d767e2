/* Reads a run, and follows all that its program moves: elements, and the shapes on canvases. */
#ifndef CLI_COMPARE_SPEEDOMETER_H
#define CLI_COMPARE_SPEEDOMETER_H

#include "with_script/compare/track.h"

#include <glib.h>

/* An element's tracks. Those of a canvas follow them: two for each shape, in the order of drawing. */
enum { TRACK_CORNER, TRACK_SIZE, TRACK_ANGLE, TRACK_SCALE, TRACK_OPACITY, FIRST_SHAPE_TRACK };

/* What a family's members travelled: by track, with all shapes as one. */
typedef struct {
    travel of[FIRST_SHAPE_TRACK + 1];
} family_travel;

/* The first pictures of a canvas, as the places of their shapes. */
typedef struct {
    uint64_t drawn, last, all; /* digests: since the last commit, of the last picture, and of them all */
    unsigned count;
    fl_time began, ended;
} opening_pictures;

typedef struct {
    uint64_t target;
    GArray *tracks;
    family_travel *family; /* shared by the elements that look alike, such as particles */
    size_t shapes;         /* drawn since the last commit */
    bool is_updated;       /* likewise */
    opening_pictures pictures;
} mover;

typedef struct speedometer speedometer;

/* Stop it before the document goes. Its movers are complete from then on. */
fl_status speedometer_start(fl_document *document, speedometer **started);
void speedometer_stop(speedometer *s);
/* These two, and the one above, accept NULL. */
void speedometer_destroy(speedometer *s);
/* NULL if the program never moved it. */
const mover *speedometer_find(const speedometer *s, uint64_t target);

const track *mover_track(const mover *m, size_t index);
double mover_family_speed(const mover *m, size_t index);
/* New pictures a second, at first; 0 if it had too few. */
double mover_picture_rate(const mover *m);
const char *track_unit(size_t index);

#endif
