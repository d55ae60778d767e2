/* CSS as a sheet, as declarations and as each kind of value, on a page that is then laid out and rastered. */
#include "fuzz.h"

#include <frameloop/canvas.h>
#include <frameloop/css.h>
#include <frameloop/observers.h>

#include <stdlib.h>

static void read_value(fl_node *element, const char *text) {
    uint32_t color, again;
    char written[FL_CSS_COLOR_TEXT_SIZE];
    if (fl_css_parse_color(text, &color)) {
        fl_css_color_text(color, false, written);
        REQUIRE(fl_css_parse_color(written, &again) && again == color);
    }
    fl_css_supports(text);
    fl_affine_parse(text, &(fl_affine){0});
    fl_parse_root_margin(text, (fl_root_margin[4]){0});
    fl_media_list_destroy(fl_media_list_create(fl_node_document(element), text));
    fl_node_set_style(element, "animation-timing-function", text);
}

static void read_back(fl_node *element) {
    free(fl_inline_style_text(element));
    for (int i = 0; fl_css_name_at(i).text; i++) {
        free(fl_inline_style_get(element, fl_css_name_at(i)));
        free(fl_computed_style_get(element, NULL, fl_css_name_at(i)));
    }
}

void fuzz(const char *text, size_t size) {
    (void)size;
    g_autofree char *sheet = fuzz_sheet_of(text);
    const char *block = strrchr(sheet, '{'), *value = strrchr(sheet, ':');
    fuzz_page page = fuzz_open_filled();
    fl_node *element = fl_document_element_by_id(page.document, "a");
    fl_node *style = fl_node_add_element(fl_document_head(page.document), "style", NULL);
    fl_node_set_text(style, sheet);
    fl_node_bounds(element); /* so that what follows can start transitions */
    fl_inline_style_set_text(element, block ? block + 1 : sheet);
    fl_sheet_insert_rule(style, sheet, 0);
    read_value(element, sheet);
    if (value)
        read_value(element, value + 1);
    fuzz_play(&page, FL_MS(40));
    read_back(element);
    fuzz_close(&page);
}
