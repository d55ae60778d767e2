/* Matches selectors, from right to left. */
#include "css/selector.h"

/* Nested :is() can take time that is exponential in its depth. This is far more than any real match needs. */
enum { MOST_STEPS = 20 * FL_MAX_NODES };

typedef struct {
    fl_match_options options;
    const fl_node *anchor;
    size_t steps;
} matcher;

/* How far a failure reaches, which saves trying again where it must fail too. */
typedef enum { MATCHES, FAILS_HERE, FAILS_FOR_SIBLINGS, FAILS_FOR_ANCESTORS } outcome;

static outcome match_from(matcher *m, const fl_selector_part *first, const fl_selector_part *last,
                          fl_node *element);

fl_span fl_take_class(const char **list) {
    const char *start = *list ? *list + strspn(*list, FL_WHITE_SPACE) : "";
    fl_span name = {start, strcspn(start, FL_WHITE_SPACE)};
    *list = start + name.length;
    return name;
}

static bool is_same_text(const char *a, const char *b, size_t length, bool ignores_case) {
    return (ignores_case ? g_ascii_strncasecmp(a, b, length) : strncmp(a, b, length)) == 0;
}

bool fl_has_class(const char *list, fl_span name, bool ignores_case) {
    for (fl_span each; (each = fl_take_class(&list)).length;)
        if (each.length == name.length && is_same_text(each.start, name.start, name.length, ignores_case))
            return true;
    return false;
}

static bool compare(const char *text, char comparison, const char *value, bool ignores_case) {
    size_t length = strlen(text), wanted = strlen(value);
    if (comparison == '~')
        return fl_has_class(text, (fl_span){value, wanted}, ignores_case);
    if (comparison == '=' || comparison == '|')
        return is_same_text(text, value, wanted, ignores_case) &&
               (!text[wanted] || (comparison == '|' && text[wanted] == '-'));
    if (!wanted || wanted > length)
        return false;
    size_t last = comparison == '^' ? 0 : length - wanted;
    for (size_t at = comparison == '$' ? last : 0; at <= last; at++)
        if (is_same_text(text + at, value, wanted, ignores_case))
            return true;
    return false;
}

static bool is_in_language(const fl_node *element, const char *language) {
    while (element && !fl_node_attribute(element, "lang"))
        element = element->parent;
    return element && compare(fl_node_attribute(element, "lang"), '|', language, true);
}

static void record(const matcher *m, fl_node *node, unsigned uses) {
    if (m->options.records && node)
        node->css.uses |= (uint16_t)uses;
}

static void record_position(const matcher *m, fl_node *element, unsigned uses) {
    if (m->options.records && element->parent && element->parent->css.has_stale_positions)
        fl_style_refresh_positions(element->parent);
    record(m, element, uses);
    record(m, element->parent, FL_USES_CHILD_ORDER);
}

static bool matches(matcher *m, const fl_selector *selector, fl_node *element) {
    return match_from(m, selector->parts.items, &selector->parts.items[selector->parts.count - 1], element) ==
           MATCHES;
}

static bool matches_any(matcher *m, const fl_selectors *selectors, fl_node *element) {
    for (size_t i = 0; i < selectors->list.count; i++)
        if (selectors->list.items[i].pseudo == FL_NO_PSEUDO && matches(m, &selectors->list.items[i], element))
            return true;
    return false;
}

static bool counts_with(const fl_node *sibling, const fl_node *element, bool of_type) {
    return sibling->type == FL_ELEMENT_NODE && (!of_type || strcmp(sibling->text, element->text) == 0);
}

/* Counting for each of many siblings would be quadratic, so all of them are numbered at once. */
static uint32_t rank_of(fl_node *element, bool of_type, bool from_end) {
    uint32_t version = (uint32_t)element->document->tree_changes + 1, count = 0;
    if (!element->parent)
        return 1;
    if (element->css.ranks[of_type].version == version)
        return element->css.ranks[of_type].from[from_end];
    for (fl_node *sibling = element->parent->first_child; sibling; sibling = sibling->next)
        if (counts_with(sibling, element, of_type))
            sibling->css.ranks[of_type].from[0] = ++count;
    for (fl_node *sibling = element->parent->first_child; sibling; sibling = sibling->next) {
        if (counts_with(sibling, element, of_type)) {
            sibling->css.ranks[of_type].from[1] = count--;
            sibling->css.ranks[of_type].version = version;
        }
    }
    return element->css.ranks[of_type].from[from_end];
}

static bool is_at_edge(const matcher *m, fl_node *element, bool of_type, bool from_end) {
    record_position(m, element,
                    of_type ? (from_end ? FL_USES_AFTER : FL_USES_BEFORE)
                            : (from_end ? FL_USES_LAST : FL_USES_FIRST));
    const fl_node *sibling = element;
    do
        sibling = from_end ? sibling->next : sibling->previous;
    while (sibling && !counts_with(sibling, element, of_type));
    return !sibling;
}

static bool is_nth(matcher *m, const fl_selector_part *part, fl_node *element) {
    bool from_end = part->pseudo_class->bits & FL_FROM_END;
    record_position(m, element, from_end ? FL_USES_AFTER : FL_USES_BEFORE);
    int rank = part->arguments ? 0 : (int)rank_of(element, part->pseudo_class->bits & FL_OF_TYPE, from_end);
    for (fl_node *each = element; part->arguments && each;
         each = fl_node_relative_element(each, from_end ? FL_NEXT_SIBLING : FL_PREVIOUS_SIBLING))
        if (!(rank += matches_any(m, part->arguments, each)))
            return false;
    int distance = rank - part->offset;
    return part->step ? distance % part->step == 0 && distance / part->step >= 0 : distance == 0;
}

static bool is_empty(const matcher *m, fl_node *element) {
    record(m, element, FL_USES_EMPTINESS);
    for (const fl_node *child = element->first_child; child; child = child->next)
        if (child->type == FL_ELEMENT_NODE || (child->type == FL_TEXT_NODE && *child->text))
            return false;
    return true;
}

static bool has_relative(matcher *m, const fl_selector *selector, fl_node *element) {
    bool looks_sideways = strchr("+~", selector->parts.items[1].combinator);
    bool is_adjacent_only = selector->parts.items[1].combinator == '+';
    for (size_t i = 2; i < selector->parts.count; i++)
        is_adjacent_only &=
            selector->parts.items[i].combinator != '+' && selector->parts.items[i].combinator != '~';
    record(m, looks_sideways ? element->parent : element,
           looks_sideways ? FL_USES_LATER_SIBLINGS : FL_USES_HAS);
    fl_node *start =
        looks_sideways ? fl_node_relative_element(element, FL_NEXT_SIBLING) : element->first_child;
    const fl_node *root = is_adjacent_only ? start : looks_sideways ? element->parent : element;
    for (fl_node *node = start; node && m->steps < MOST_STEPS; node = fl_node_following(node, root))
        if (node->type == FL_ELEMENT_NODE && matches(m, selector, node))
            return true;
    return false;
}

static bool has_any_relative(matcher *m, const fl_selectors *selectors, fl_node *element) {
    const fl_node *outer = m->anchor;
    bool found = false;
    m->anchor = element;
    for (size_t i = 0; i < selectors->list.count && !found; i++)
        found = has_relative(m, &selectors->list.items[i], element);
    m->anchor = outer;
    return found;
}

static bool matches_pseudo_class(matcher *m, const fl_selector_part *part, fl_node *element) {
    const fl_pseudo_class *row = part->pseudo_class;
    switch (part->kind) {
    case FL_MATCH_STATE:
        return element->state & row->bits;
    case FL_MATCH_TEST:
        return row->test(element);
    case FL_MATCH_SCOPE:
        return element == (m->options.scope ? m->options.scope : fl_document_root(element->document));
    case FL_MATCH_EMPTY:
        return is_empty(m, element);
    case FL_MATCH_EDGE:
        return (!(row->bits & FL_FROM_START) || is_at_edge(m, element, row->bits & FL_OF_TYPE, false)) &&
               (!(row->bits & FL_FROM_END) || is_at_edge(m, element, row->bits & FL_OF_TYPE, true));
    case FL_MATCH_NTH:
        return is_nth(m, part, element);
    case FL_MATCH_IS:
    case FL_MATCH_WHERE:
    case FL_MATCH_NOT:
        return matches_any(m, part->arguments, element) != (part->kind == FL_MATCH_NOT);
    case FL_MATCH_HAS:
        return has_any_relative(m, part->arguments, element);
    case FL_MATCH_ANCHOR:
        return element == m->anchor;
    case FL_MATCH_LANGUAGE:
        return is_in_language(element, part->value);
    default:
        return part->kind == FL_MATCH_ANY;
    }
}

/* On a list, "a" and "A" are two types. */
static bool ignores_case_of_type(const fl_selector_part *part, const fl_node *element) {
    return element->tag != FL_TAG_OL && strcmp(part->name, "type") == 0;
}

static bool matches_part(matcher *m, const fl_selector_part *part, fl_node *element) {
    const char *value;
    switch (part->kind) {
    case FL_MATCH_TAG:
        return strcmp(element->text, part->name) == 0;
    case FL_MATCH_ID:
        return element->id && compare(element->id, '=', part->name, element->document->quirks);
    case FL_MATCH_CLASS:
        return element->classes &&
               fl_has_class(element->classes, fl_span_of(part->name), element->document->quirks);
    case FL_MATCH_ATTRIBUTE:
        value = fl_node_attribute(element, part->name);
        return value &&
               (!part->comparison || compare(value, part->comparison, part->value,
                                             part->ignores_case || ignores_case_of_type(part, element)));
    default:
        return matches_pseudo_class(m, part, element);
    }
}

static outcome match_earlier_siblings(matcher *m, const fl_selector_part *first,
                                      const fl_selector_part *start, fl_node *element) {
    fl_sibling_memo *memo = m->anchor ? NULL : m->options.memo;
    struct fl_sibling_search *last =
        memo ? &memo->of[(uintptr_t)start / sizeof *start % FL_COUNT_OF(memo->of)] : NULL;
    outcome result = FAILS_HERE;
    for (fl_node *each = element; result == FAILS_HERE;) {
        if (last && last->part == start && last->element == each)
            result = (outcome)last->outcome;
        else if ((each = fl_node_relative_element(each, FL_PREVIOUS_SIBLING)))
            result = match_from(m, first, start - 1, each);
        else
            result = FAILS_FOR_SIBLINGS;
    }
    if (last && m->steps <= MOST_STEPS)
        *last = (struct fl_sibling_search){start, element, (int)result};
    return result;
}

/* `start` is the first part of the compound that `element` has matched. */
static outcome match_relatives(matcher *m, const fl_selector_part *first, const fl_selector_part *start,
                               fl_node *element) {
    char combinator = start->combinator;
    bool goes_up = combinator == ' ' || combinator == '>';
    if (!goes_up)
        record_position(m, element, combinator == '+' ? FL_USES_PREVIOUS : FL_USES_BEFORE);
    if (combinator == '~')
        return match_earlier_siblings(m, first, start, element);
    while ((element = fl_node_relative_element(element, goes_up ? FL_PARENT : FL_PREVIOUS_SIBLING))) {
        outcome result = match_from(m, first, start - 1, element);
        if (result == MATCHES || result == FAILS_FOR_ANCESTORS || combinator == '+')
            return result;
        if (combinator == '>')
            return FAILS_FOR_SIBLINGS;
    }
    return goes_up ? FAILS_FOR_ANCESTORS : FAILS_FOR_SIBLINGS;
}

static outcome match_from(matcher *m, const fl_selector_part *first, const fl_selector_part *last,
                          fl_node *element) {
    if (++m->steps > MOST_STEPS)
        return FAILS_FOR_ANCESTORS;
    const fl_selector_part *start = last;
    while (start > first && !start->combinator)
        start--;
    /* From the left, where the cheap parts are, and so that few elements come to depend on their siblings. */
    for (const fl_selector_part *part = start; part <= last; part++)
        if (!matches_part(m, part, element))
            return FAILS_HERE;
    return start == first ? MATCHES : match_relatives(m, first, start, element);
}

bool fl_selector_matches(const fl_selector *selector, fl_node *element, fl_match_options options) {
    matcher m = {.options = options};
    bool is_match = matches(&m, selector, element);
    if (m.steps >= MOST_STEPS)
        fl_document_refuse(element->document, (fl_origin){0}, "a selector takes too many steps to match");
    return is_match;
}
