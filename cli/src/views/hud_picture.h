/* Draws the HUD's strip. Text is slow to draw, so each line is drawn only when it changes. */
#ifndef CLI_HUD_PICTURE_H
#define CLI_HUD_PICTURE_H

#include "views/chart.h"

enum { HUD_COLUMNS = 120 };

typedef struct {
    char text[320];
    uint32_t color;
} hud_line;

typedef struct {
    hud_line figures, state, news;
    const char *keys; /* NULL in a picture, where none can be pressed */
    fl_time budget;
    chart_column columns[HUD_COLUMNS]; /* the newest last */
    size_t column_count;
} hud_content;

/* All zero at first. */
typedef struct {
    chart chart;
    hud_line figures, state, news; /* as they are drawn, and so are the rest */
    fl_time budget;
    int width;
    float scale;
} hud_picture;

/* In CSS pixels. The HUD grows with the page, so that a full screen can be read from further away. */
int hud_picture_height(double page_width, bool has_keys);
/* Loads the fonts. */
void hud_picture_warm_up(hud_picture *p);
/* `width` is in device pixels. No data for lack of memory. */
fl_pixels hud_picture_draw(hud_picture *p, const hud_content *content, int width, float scale);
void hud_picture_release(hud_picture *p);

#endif
