/* Custom properties and var(). https://drafts.csswg.org/css-variables-1/ */
#include "css/compute.h"

#include <stdlib.h>

/* A few lines can ask for gigabytes, or for any depth of recursion. */
#define DEEPEST 256
enum { LONGEST = 1 << 20, NO_CYCLE = DEEPEST + 1 };

typedef struct {
    char *name;
    fl_value value; /* a string; else it has no value */
    size_t order;
    int depth; /* while its own var()s are being replaced; else 0 */
} variable;

/* Those that one element declares, sorted by name, over those that it inherits. */
struct fl_variables {
    size_t references, count;
    fl_variables *inherited;
    variable items[];
};

typedef struct {
    const fl_node *element;
    fl_variables *variables;
    int depth;
    int cycle; /* the least depth of a variable that has been found to need itself */
} substitution;

fl_variables *fl_variables_retain(fl_variables *variables) {
    if (variables)
        variables->references++;
    return variables;
}

void fl_variables_release(fl_variables *variables) {
    if (!variables || --variables->references)
        return;
    for (size_t i = 0; i < variables->count; i++) {
        g_free(variables->items[i].name);
        fl_value_release(variables->items[i].value);
    }
    fl_variables_release(variables->inherited);
    g_free(variables);
}

static int compare_name(const void *name, const void *item) {
    return strcmp(name, ((const variable *)item)->name);
}

static variable *find(fl_variables *variables, const char *name) {
    variable *found = NULL;
    for (; variables && !found; variables = variables->inherited)
        found = bsearch(name, variables->items, variables->count, sizeof *found, compare_name);
    return found;
}

static const char *text_of(const variable *item) {
    return item && item->value.type == FL_VALUE_STRING ? item->value.string->text : NULL;
}

const char *fl_find_variable(fl_variables *variables, const char *name) {
    return text_of(find(variables, name));
}

static bool substitute(substitution *s, fl_span text, GString *result);

static const char *resolve(substitution *s, variable *item) {
    if (!item || !fl_value_is_pending(&item->value))
        return text_of(item);
    if (item->depth) {
        s->cycle = MIN(s->cycle, item->depth);
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    substitution inner = {s->element, s->variables, s->depth, NO_CYCLE};
    item->depth = s->depth + 1;
    bool is_valid = substitute(&inner, fl_span_of(text_of(item)), text) && inner.cycle > item->depth;
    if (inner.cycle < item->depth)
        s->cycle = MIN(s->cycle, inner.cycle);
    item->depth = 0;
    fl_value_replace(&item->value, is_valid ? fl_value_string_of((fl_span){text->str, text->len})
                                            : fl_value_keyword(FL_KEY_INITIAL));
    return text_of(item);
}

/* Two tokens must not run together: "var(--n)px" is no length. */
static void append_apart(GString *result, fl_span text) {
    char last = (char)(result->len ? result->str[result->len - 1] : ' ');
    if (text.length && (g_ascii_isalnum(last) || strchr("-+.#_", last)) &&
        (g_ascii_isalnum(*text.start) || strchr("-%._(", *text.start)))
        g_string_append(result, "/**/");
    g_string_append_len(result, text.start, (gssize)text.length);
}

static bool replace_reference(substitution *s, fl_scanner *scanner, GString *result) {
    fl_span written = fl_scanner_take(scanner).text;
    g_autofree char *name = g_strndup(written.start, written.length);
    bool has_fallback = fl_scanner_accept(scanner, ',');
    fl_span fallback = fl_scanner_take_until(scanner, ")");
    fl_scanner_accept(scanner, ')');
    const char *value = resolve(s, find(s->variables, name));
    if (value)
        append_apart(result, fl_span_of(value));
    return value || (has_fallback && substitute(s, fallback, result));
}

static bool refuse(const substitution *s, const char *cause) {
    fl_document_refuse(s->element->document, fl_node_origin(s->element), cause);
    return false;
}

static bool substitute(substitution *s, fl_span text, GString *result) {
    if (s->depth == DEEPEST)
        return refuse(s, "a chain of var() is longer than " G_STRINGIFY(DEEPEST) ", the limit");
    s->depth++;
    bool is_valid = true;
    const char *copied = text.start;
    for (fl_scanner scanner = fl_scanner_start(text);
         !fl_scanner_is_done(&scanner) && result->len <= LONGEST;) {
        bool is_reference = fl_scanner_is_at_function(&scanner, "var");
        const char *start = fl_scanner_take(&scanner).start;
        if (!is_reference)
            continue;
        append_apart(result, (fl_span){copied, (size_t)(start - copied)});
        is_valid &= replace_reference(s, &scanner, result);
        copied = scanner.taken_end;
    }
    append_apart(result, (fl_span){copied, (size_t)(text.start + text.length - copied)});
    s->depth--;
    return result->len <= LONGEST ? is_valid : refuse(s, "var() makes a value longer than 1 MiB, the limit");
}

bool fl_substitute(const fl_node *element, fl_variables *variables, fl_span text, GString *result) {
    return substitute(&(substitution){element, variables, 0, NO_CYCLE}, text, result);
}

/* The winner comes first. */
static int compare_variables(const void *left, const void *right) {
    const variable *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->order < b->order) - (a->order > b->order);
}

static fl_variables *gather(fl_variables *inherited, const GPtrArray *entries) {
    fl_variables *made = g_malloc0(sizeof *made + entries->len * sizeof *made->items);
    made->references = 1;
    made->inherited = fl_variables_retain(inherited);
    for (guint i = 0; i < entries->len; i++) {
        const fl_entry *entry = entries->pdata[i];
        made->items[i] = (variable){entry->name, entry->value, i, 0};
    }
    qsort(made->items, entries->len, sizeof *made->items, compare_variables);
    const char *last = "";
    for (guint i = 0; i < entries->len; i++) {
        variable item = made->items[i];
        bool inherits = fl_value_is_css_wide(&item.value) && !fl_value_is(&item.value, FL_KEY_INITIAL);
        if (strcmp(item.name, last) != 0 && !inherits)
            made->items[made->count++] =
                (variable){g_strdup(item.name), .value = fl_value_retain(item.value)};
        last = item.name;
    }
    return made;
}

static bool are_same(const fl_variables *a, const fl_variables *b) {
    if (!a || a->inherited != b->inherited || a->count != b->count)
        return false;
    for (size_t i = 0; i < a->count; i++)
        if (strcmp(a->items[i].name, b->items[i].name) != 0 ||
            !fl_value_equals(&a->items[i].value, &b->items[i].value))
            return false;
    return true;
}

fl_variables *fl_compute_variables(const fl_node *element, fl_variables *inherited, const GPtrArray *entries,
                                   fl_variables *old) {
    if (!entries->len)
        return fl_variables_retain(inherited);
    fl_variables *made = gather(inherited, entries);
    for (size_t i = 0; i < made->count; i++)
        resolve(&(substitution){element, made, 0, NO_CYCLE}, &made->items[i]);
    if (!are_same(old, made))
        return made;
    fl_variables_release(made);
    return fl_variables_retain(old);
}
