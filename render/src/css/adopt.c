/* Gives an element its new style, with its animations over it, and marks the later stages that the change
 * needs. */
#include "animation/timeline.h"
#include "css/compute.h"
#include "css/styler.h"

/* Besides the traits of properties. */
enum { CONTAINS_ANEW = 1 << 18, DECORATES_ANEW = 1 << 19 };

#define EVERYTHING (FL_FIRST_RENDERED | FL_REDO_TEXT | FL_REDO_LAYOUT | FL_REDO_PAINT | FL_INHERITED)

static unsigned traits_of(fl_property property) {
    bool decorates = property == FL_CSS_TEXT_DECORATION_LINE || property == FL_CSS_TEXT_DECORATION_COLOR;
    /* A flex container's children are blockified. */
    return fl_properties[property].traits | (decorates ? DECORATES_ANEW : 0) |
           (property == FL_CSS_DISPLAY ? FL_INHERITED : 0);
}

static unsigned differences(const fl_style *old, const fl_style *new) {
    unsigned traits = 0;
    for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): only a shortcut */
        if (memcmp(&old->of[property], &new->of[property], sizeof *old->of) != 0 &&
            !fl_value_equals(&old->of[property], &new->of[property]))
            traits |= traits_of(property);
    if (old->variables != new->variables || old->size_keyword != new->size_keyword ||
        old->has_absolute_size != new->has_absolute_size)
        traits |= FL_INHERITED;
    if (old->was_inline != new->was_inline || old->has_quirky_margin != new->has_quirky_margin)
        traits |= FL_REDO_LAYOUT;
    if (!fl_style_is(new, FL_CSS_TEXT_DECORATION_LINE, FL_KEY_NONE) &&
        old->of[FL_CSS_COLOR].color != new->of[FL_CSS_COLOR].color)
        traits |= DECORATES_ANEW;
    return traits | (fl_style_is_transformed(old) != fl_style_is_transformed(new) ? CONTAINS_ANEW : 0);
}

static bool has_box_out_of_flow(const fl_node *element) {
    for (const fl_node *child = fl_first_rendered(element); child; child = fl_next_rendered(child))
        if (child->style && (fl_style_is_out_of_flow(child->style) || has_box_out_of_flow(child)))
            return true;
    return false;
}

static void repaint_contents(fl_node *element) {
    for (fl_node *child = fl_first_rendered(element); child; child = fl_next_rendered(child)) {
        if (child->style) {
            fl_node_invalidate(child, FL_DIRTY_PAINT);
            repaint_contents(child);
        }
    }
}

static unsigned mark_later_stages(fl_node *element, unsigned traits) {
    for (fl_node *child = traits & (FL_REDO_TEXT | FL_REDO_PAINT) ? element->first_child : NULL; child;
         child = child->next) {
        if (child->type != FL_TEXT_NODE)
            continue;
        fl_paint_note_text(child, true);
        if (traits & FL_REDO_TEXT)
            fl_node_invalidate(child, FL_DIRTY_TEXT);
    }
    /* A first transform moves no box, unless there are some to be placed against the element. */
    if (traits & (FL_REDO_TEXT | FL_REDO_LAYOUT) || (traits & CONTAINS_ANEW && has_box_out_of_flow(element)))
        fl_node_invalidate(element, FL_DIRTY_LAYOUT);
    if (traits & (FL_REDO_TEXT | FL_REDO_PAINT))
        fl_node_invalidate(element, FL_DIRTY_PAINT);
    if (traits & FL_REDO_COMPOSITE)
        fl_node_invalidate(element, FL_DIRTY_COMPOSITE);
    if (traits & DECORATES_ANEW)
        repaint_contents(element);
    if (traits & FL_FIRST_RENDERED)
        fl_node_invalidate_children(element->parent);
    return traits;
}

/* Takes over `style`. */
static unsigned show(fl_node *element, const fl_style *style) {
    unsigned traits = element->style ? differences(element->style, style) : EVERYTHING;
    if (element->style)
        fl_style_release(element->style);
    else
        element->style = g_new(fl_style, 1);
    *element->style = *style;
    return mark_later_stages(element, traits);
}

static unsigned show_animated(fl_node *element) {
    const fl_style *base = element->css.base;
    fl_style style;
    fl_style_copy(base, &style);
    fl_animations_apply(element, base, &style);
    float size = style.of[FL_CSS_FONT_SIZE].number;
    if (size != base->of[FL_CSS_FONT_SIZE].number) { /* so every `em` is another length */
        fl_style resized;
        fl_compute_style(fl_node_owner(element), element->pseudo, element->parent->style, size, &resized);
        for (fl_property property = 0; property < FL_PROPERTY_COUNT; property++)
            if (fl_value_equals(&style.of[property], &base->of[property]))
                fl_value_replace(&style.of[property], fl_value_retain(resized.of[property]));
        fl_style_release(&resized);
    }
    fl_settle_lines(&style);
    return show(element, &style);
}

unsigned fl_adopt_style(fl_node *element, fl_style *fresh, bool is_event) {
    if (!fl_animations_concern(element, fresh)) {
        fl_style_free(g_steal_pointer(&element->css.base));
        return show(element, fresh) | (is_event ? 0 : FL_BY_ANIMATION);
    }
    fl_style *old_base = element->css.base;
    const fl_style *before = fl_base_style(element);
    element->css.base = g_memdup2(fresh, sizeof *fresh);
    unsigned traits = 0;
    if (!before) { /* an animation must find its target rendered */
        fl_style_copy(element->css.base, fresh);
        traits = show(element, fresh);
    }
    bool passes_event_on = is_event && (!before || differences(before, element->css.base));
    fl_animations_note_style(element, before, element->css.base, is_event);
    fl_style_free(old_base);
    return traits | show_animated(element) | (passes_event_on ? 0 : FL_BY_ANIMATION);
}

unsigned fl_reapply_animations(fl_node *element) {
    if (!element->css.base)
        fl_style_copy(element->style, element->css.base = g_new(fl_style, 1));
    if (fl_animations_concern(element, element->css.base))
        return show_animated(element) | FL_BY_ANIMATION;
    g_autofree fl_style *base = g_steal_pointer(&element->css.base);
    return show(element, base) | FL_BY_ANIMATION;
}

/* The short way for `element.style.transform = ...` and its like: no rule can have come to match, and no
 * other value depends on these. */

static bool can_patch(const struct fl_inline_style *own, const fl_style *base) {
    const fl_block *block = &own->block;
    for (const fl_entry *entry = block->items + own->unchanged; entry < block->items + block->count; entry++)
        if (entry->has_changed &&
            (entry->name || (fl_entry_is_longhand(entry) &&
                             (fl_properties[entry->number].traits & FL_ENTANGLED ||
                              base->important[entry->number] || fl_value_is(&entry->value, FL_KEY_REVERT) ||
                              (entry->number == FL_CSS_MARGIN_TOP && base->has_quirky_margin)))))
            return false;
    return true;
}

static unsigned patch(fl_node *element, fl_style *style) {
    const fl_block *block = &element->css.inline_style->block;
    bool was_transformed = fl_style_is_transformed(style);
    unsigned traits = 0;
    for (fl_entry *entry = block->items + element->css.inline_style->unchanged;
         entry < block->items + block->count; entry++) {
        if (!entry->has_changed || !fl_entry_is_longhand(entry))
            continue;
        fl_property property = (fl_property)entry->number;
        fl_value value;
        fl_compute_declaration(element, style, &(fl_declaration){property, entry->value}, &value);
        traits |= fl_value_equals(&style->of[property], &value) ? 0 : traits_of(property);
        fl_value_replace(&style->of[property], value);
        entry->has_changed = false;
    }
    element->css.inline_style->unchanged = block->count;
    return traits | (was_transformed != fl_style_is_transformed(style) ? CONTAINS_ANEW : 0);
}

bool fl_patch_style(fl_node *element, unsigned *changes) {
    const fl_style *base = fl_base_style(element);
    if (!element->css.inline_style->block.count || base->is_restyled_control ||
        !fl_style_is(base, FL_CSS_APPEARANCE, FL_KEY_NONE) || !can_patch(element->css.inline_style, base))
        return false;
    if (!element->css.base && !fl_animations_concern(element, base) &&
        fl_style_is(base, FL_CSS_TEXT_DECORATION_LINE, FL_KEY_NONE)) {
        *changes = mark_later_stages(element, patch(element, element->style));
        return true;
    }
    fl_style fresh;
    fl_style_copy(base, &fresh);
    patch(element, &fresh);
    *changes = fl_adopt_style(element, &fresh, true);
    return true;
}

const fl_style *fl_base_style(const fl_node *element) {
    return element->css.base ? element->css.base : element->style;
}

void fl_style_drop(fl_node *element) {
    fl_style_free(g_steal_pointer(&element->css.base));
    fl_style_free(g_steal_pointer(&element->style));
    element->css.is_list_item = false;
}
