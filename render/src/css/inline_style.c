/* Changes to an element's own declarations.
 * https://drafts.csswg.org/cssom/#dom-cssstyledeclaration-setproperty */
#include "css/styler.h"
#include "css/transform.h"

static fl_block *block_of(fl_node *element) {
    if (!element->css.inline_style)
        element->css.inline_style = g_new0(struct fl_inline_style, 1);
    return &element->css.inline_style->block;
}

static bool is_same(const fl_entry *a, const fl_entry *b) {
    return a && a->important == b->important && fl_value_equals(&a->value, &b->value);
}

static fl_entry *find_like(const fl_block *block, const fl_entry *entry) {
    return fl_block_find(block, entry->name ? fl_entry_name(entry) : (fl_css_name){.number = entry->number});
}

static bool moves(const fl_node *element, const fl_entry *entry) {
    return entry->name ? element->css.uses & FL_USES_MOVING_VARIABLES
                       : fl_entry_is_longhand(entry) && fl_properties[entry->number].traits & FL_MOVES;
}

static void take_out(fl_block *block, fl_entry *entry) {
    fl_entry_release(entry);
    memmove(entry, entry + 1, (--block->count - (size_t)(entry - block->items)) * sizeof *entry);
}

static void announce(fl_node *element, unsigned dirty, bool has_moved, bool may_lay_out) {
    element->css.inline_style->attribute_is_stale = true;
    fl_node_invalidate_knowing(element, dirty, may_lay_out);
    if (element->document->styler->selects_by_style)
        fl_invalidate_by_key(element, fl_key_of('[', fl_span_of("style")));
    if (has_moved && fl_node_has_box(element))
        fl_node_emit_update(element, FL_UPDATE_BY_PROGRAM);
}

static void retire(fl_node *element, fl_entry *entry) {
    if (entry->number == FL_CSS_TRANSFORM) {
        fl_value older = element->css.inline_style->last_transform;
        element->css.inline_style->last_transform = entry->value;
        entry->value = older;
    }
    fl_entry_release(entry);
}

/* An animation sets transforms of one form again and again, and so allocates nothing. */
static bool parse_into_spare(fl_node *element, fl_span text, bool important, fl_entries *parsed) {
    fl_value *spare = element->css.inline_style ? &element->css.inline_style->last_transform : NULL;
    if (!spare || spare->type != FL_VALUE_LIST || spare->list->references > 1 ||
        !fl_parse_transforms_into(text, spare->list))
        return false;
    parsed->items[0] = (fl_entry){FL_CSS_TRANSFORM, FL_CSS_TRANSFORM, important, .value = *spare};
    parsed->count = 1;
    *spare = (fl_value){0};
    return true;
}

/* Takes over the entries. Writing what is there already changes nothing, and observers do not hear of it. */
static void declare(fl_node *element, fl_entries *entries) {
    fl_block *block = block_of(element);
    unsigned dirty = 0;
    bool has_moved = false, may_lay_out = false;
    for (size_t i = 0; i < entries->count; i++) {
        fl_entry *entry = &entries->items[i], *old = find_like(block, entry);
        if (is_same(old, entry)) {
            retire(element, entry);
            continue;
        }
        if (!dirty)
            fl_node_will_change_style(element);
        bool only_replaces = !entry->important && !(old && old->important);
        dirty = only_replaces && dirty != FL_DIRTY_STYLE ? FL_DIRTY_INLINE : FL_DIRTY_STYLE;
        has_moved |= moves(element, entry);
        may_lay_out |= !fl_entry_is_longhand(entry) || entry->name ||
                       fl_properties[entry->number].traits & (FL_REDO_LAYOUT | FL_REDO_TEXT | FL_ENTANGLED);
        entry->has_changed = true;
        if (old) {
            size_t *unchanged = &element->css.inline_style->unchanged;
            *unchanged = MIN(*unchanged, (size_t)(old - block->items));
            retire(element, old);
            *old = *entry;
        } else {
            fl_block_append(element->document, block, *entry);
        }
    }
    if (dirty)
        announce(element, dirty, has_moved, may_lay_out);
}

static void undeclare(fl_node *element, fl_css_name name) {
    fl_expansion longhands;
    fl_expand_name(name.number, &longhands);
    bool has_changed = false, has_moved = false;
    for (size_t i = 0; i < MAX(longhands.count, 1); i++) {
        name.number = longhands.count ? (int)longhands.items[i].property : name.number;
        fl_entry *entry = fl_block_find(block_of(element), name);
        if (!entry)
            continue;
        if (!has_changed)
            fl_node_will_change_style(element);
        has_changed = true;
        has_moved |= moves(element, entry);
        take_out(block_of(element), entry);
        element->css.inline_style->unchanged = 0;
    }
    if (has_changed)
        announce(element, FL_DIRTY_STYLE, has_moved, true);
}

fl_status fl_inline_style_set(fl_node *element, fl_css_name name, const char *value, bool important) {
    fl_loop_charge(element->document->loop, FL_COST_STYLE_WRITE, 1);
    if (!*value) {
        undeclare(element, name);
        return name.number == FL_CSS_UNKNOWN_NAME ? FL_ERROR_UNSUPPORTED : FL_OK;
    }
    fl_entries parsed;
    fl_span text = fl_span_of(value);
    fl_status status = FL_OK;
    if (name.number != FL_CSS_TRANSFORM || !parse_into_spare(element, text, important, &parsed))
        status =
            fl_parse_entries(&(fl_css_source){.document = element->document}, name, text, important, &parsed);
    declare(element, &parsed);
    return status;
}

fl_status fl_node_set_style(fl_node *element, const char *property, const char *value) {
    return element ? fl_inline_style_set(element, fl_css_find_name(property, strlen(property)), value, false)
                   : FL_OK;
}

fl_status fl_node_set_styles(fl_node *element, const char *declarations) {
    fl_status first_error = FL_OK;
    for (fl_scanner scanner = fl_scanner_start(fl_span_of(declarations));
         element && !fl_scanner_is_done(&scanner);) {
        fl_loop_charge(element->document->loop, FL_COST_STYLE_WRITE, 1);
        fl_entries parsed;
        fl_status status =
            fl_read_declaration(&(fl_css_source){.document = element->document}, &scanner, &parsed);
        declare(element, &parsed);
        first_error = first_error == FL_OK ? status : first_error;
    }
    return first_error;
}

/* Takes over the entry. Of two for one property the later stands, and what is important comes last. */
static void add_parsed(fl_document *document, fl_block *block, fl_entry *entry, fl_map *names_seen) {
    /* There can be any number of custom properties, so only one that may have come before is looked for. */
    uint64_t key = entry->name ? (uint64_t)g_str_hash(entry->name) + 1 : 0;
    bool is_new = key && !fl_map_get(names_seen, key) && fl_map_put(names_seen, key, 1);
    fl_entry *old = is_new ? NULL : find_like(block, entry);
    if (old && old->important && !entry->important) {
        fl_entry_release(entry);
        return;
    }
    if (old)
        take_out(block, old);
    fl_block_append(document, block, *entry);
    for (size_t i = block->count; i > 1 && block->items[i - 2].important && !block->items[i - 1].important;
         i--) {
        fl_entry later = block->items[i - 1];
        block->items[i - 1] = block->items[i - 2];
        block->items[i - 2] = later;
    }
}

/* Gives whether that moves the element. */
static bool replace_all(fl_node *element, fl_origin origin, const char *declarations) {
    fl_css_source source = {.document = element->document, .origin = origin};
    fl_block fresh = {0}, *block = block_of(element);
    fl_map names_seen = {0};
    for (fl_scanner scanner = fl_scanner_start(fl_span_of(declarations)); !fl_scanner_is_done(&scanner);) {
        fl_loop_charge(element->document->loop, FL_COST_STYLE_WRITE, 1);
        fl_entries parsed;
        fl_read_declaration(&source, &scanner, &parsed);
        for (size_t i = 0; i < parsed.count; i++)
            add_parsed(element->document, &fresh, &parsed.items[i], &names_seen);
    }
    fl_map_release(&names_seen);
    bool has_moved = false;
    for (size_t i = 0; i < fresh.count && !has_moved; i++)
        has_moved =
            moves(element, &fresh.items[i]) && !is_same(find_like(block, &fresh.items[i]), &fresh.items[i]);
    fl_block_release(block);
    *block = fresh;
    element->css.inline_style->unchanged = 0;
    return has_moved;
}

void fl_inline_style_set_text(fl_node *element, const char *declarations) {
    fl_node_will_change_style(element);
    announce(element, FL_DIRTY_STYLE, replace_all(element, (fl_origin){0}, declarations), true);
}

void fl_read_style_attribute(fl_node *element) {
    const char *text = fl_node_attribute(element, "style");
    /* The parser sets attributes before it inserts the element. */
    fl_origin origin = element->parent ? (fl_origin){0} : fl_node_origin(element);
    if (replace_all(element, origin, text ? text : "") && fl_node_has_box(element))
        fl_node_emit_update(element, FL_UPDATE_BY_PROGRAM);
    fl_node_invalidate(element, FL_DIRTY_STYLE);
}

char *fl_style_take_attribute_text(fl_node *element) {
    struct fl_inline_style *style = element->css.inline_style;
    if (!style || !style->attribute_is_stale)
        return NULL;
    style->attribute_is_stale = false;
    return fl_inline_style_text(element);
}
