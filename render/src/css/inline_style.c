/* An element's own declarations. */
#include "dom/document_state.h"

/* Takes over the value. False if the element already had it. */
static bool declare(fl_node *element, fl_declaration declaration) {
    bool removes = fl_value_is(&declaration.value, FL_KEY_UNKNOWN);
    fl_declaration *items = element->declarations.items;
    for (size_t i = 0; i < element->declarations.count; i++) {
        if (items[i].property != declaration.property)
            continue;
        bool differs = !fl_value_equals(&items[i].value, &declaration.value);
        fl_value_release(items[i].value);
        items[i] = declaration;
        if (removes)
            memmove(&items[i], &items[i + 1], (--element->declarations.count - i) * sizeof *items);
        return differs;
    }
    if (removes || FL_PUSH(element->declarations, declaration))
        return !removes;
    fl_value_release(declaration.value);
    fl_loop_stop(element->document->loop, FL_ERROR_MEMORY);
    return false;
}

static void emit_update(const fl_node *element) {
    fl_loop *loop = element->document->loop;
    if (!fl_loop_has_reader(loop, FL_EVENT_UPDATE))
        return;
    fl_update_event update = {element->serial, element->name ? element->name : element->text};
    fl_loop_emit(loop, &(fl_event){.kind = FL_EVENT_UPDATE, .time = fl_loop_now(loop), .update = update});
}

static fl_status set_style(fl_node *element, fl_span name, fl_span text) {
    fl_expansion parsed;
    fl_status status = fl_parse_declaration(name, text, &parsed);
    if (status == FL_ERROR_MEMORY)
        fl_loop_stop(element->document->loop, status);
    unsigned traits = 0;
    for (size_t i = 0; i < parsed.count; i++)
        if (declare(element, parsed.items[i]))
            traits |= fl_properties[parsed.items[i].property].traits;
    /* The root's font size is what `rem` refers to, at any depth. */
    if (traits)
        fl_node_invalidate(element, element->parent ? FL_DIRTY_STYLE : FL_DIRTY_STYLE_TREE);
    if (traits & FL_MOVES && fl_node_has_box(element))
        emit_update(element);
    return status;
}

fl_status fl_node_set_style(fl_node *element, const char *property, const char *value) {
    return element ? set_style(element, fl_span_of(property), fl_span_of(value)) : FL_OK;
}

fl_status fl_node_set_styles(fl_node *element, const char *declarations) {
    fl_status first_error = FL_OK;
    fl_scanner scanner = fl_scanner_start(fl_span_of(declarations));
    while (element && !fl_scanner_is_done(&scanner)) {
        if (fl_scanner_accept(&scanner, ';'))
            continue;
        fl_token name = fl_scanner_take(&scanner);
        bool well_formed = name.type == FL_TOKEN_IDENT && fl_scanner_accept(&scanner, ':');
        fl_span value = fl_scanner_take_until(&scanner, ";");
        fl_status status =
            well_formed && value.length ? set_style(element, name.text, value) : FL_ERROR_SYNTAX;
        if (first_error == FL_OK)
            first_error = status;
    }
    return first_error;
}
