/* Finds a property or shorthand by name, and parses its whole value. */
#include "css/properties.h"

#include "css/parse_value.h"
#include "frameloop/containers.h"

const fl_property_row fl_properties[FL_PROPERTY_COUNT] = {
#define X(id, name, takes, keywords, initial, traits) {name, keywords, initial, takes, traits},
    FL_PROPERTIES(X)
#undef X
};

/* A name for `count` properties in a row. With fewer values than that, the opposite side stands in. */
typedef struct {
    const char *name;
    fl_property first;
    size_t count;
} property_run;

static const property_run shorthands[] = {
    {"margin", FL_CSS_MARGIN_TOP, 4},
    {"padding", FL_CSS_PADDING_TOP, 4},
    {"inset", FL_CSS_TOP, 4},
    {"border-radius", FL_CSS_RADIUS_TOP_LEFT, 4},
    {"background", FL_CSS_BACKGROUND_COLOR, 1},
};

static property_run find_run(fl_span name) {
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        if (fl_span_is(name, fl_properties[property].name))
            return (property_run){NULL, property, 1};
    for (size_t i = 0; i < FL_COUNT_OF(shorthands); i++)
        if (fl_span_is(name, shorthands[i].name))
            return shorthands[i];
    return (property_run){0};
}

static fl_status parse_run(fl_scanner *scanner, property_run run, fl_expansion *parsed) {
    const fl_property_row *row = &fl_properties[run.first];
    for (size_t i = 0; i < run.count; i++) {
        fl_declaration *declaration = &parsed->items[i];
        declaration->property = (fl_property)(run.first + i);
        if (fl_scanner_is_done(scanner)) {
            declaration->value = fl_value_retain(parsed->items[i < 2 ? 0 : i - 2].value);
        } else {
            fl_status status = fl_parse_value(scanner, row->takes, row->keywords, &declaration->value);
            if (status != FL_OK)
                return status;
        }
        parsed->count++;
    }
    return fl_scanner_is_done(scanner) ? FL_OK : FL_ERROR_SYNTAX;
}

fl_status fl_parse_declaration(fl_span name, fl_span text, fl_expansion *parsed) {
    parsed->count = 0;
    property_run run = find_run(name);
    if (!run.count)
        return FL_ERROR_UNSUPPORTED;
    fl_scanner scanner = fl_scanner_start(text), rest = scanner;
    fl_value whole = fl_value_keyword(FL_KEY_UNKNOWN);
    if (fl_scanner_is_done(&rest) ||
        (fl_parse_value(&rest, 0, "inherit initial", &whole) == FL_OK && fl_scanner_is_done(&rest))) {
        for (; parsed->count < run.count; parsed->count++)
            parsed->items[parsed->count] = (fl_declaration){(fl_property)(run.first + parsed->count), whole};
        return FL_OK;
    }
    fl_status status = parse_run(&scanner, run, parsed);
    while (status != FL_OK && parsed->count)
        fl_value_release(parsed->items[--parsed->count].value);
    return status;
}
