/* Parses selectors. https://drafts.csswg.org/selectors-4/#grammar */
#include "css/selector.h"

#include <stdlib.h>

/* Matching recurses for each part, and nested rules can double the size at each level. */
enum { MOST_PARTS = 256, LARGEST = 1 << 16 };
/* Specificities, each of which has room for all the parts of a selector. */
enum { OF_TAG = 1, OF_CLASS = 1 << 10, OF_ID = 1 << 20, HIGHEST = 1 << 30 };

/* Browsers know these, so the other selectors of their rule still count. */
#define OTHER_CLASSES                                                                                       \
    "valid invalid user-valid user-invalid in-range out-of-range indeterminate default modal popover-open " \
    "-webkit-autofill -webkit-any-link -webkit-full-screen dir host host-context state"
#define OTHER_ELEMENTS                                                                                  \
    "first-line first-letter selection backdrop file-selector-button details-content cue part slotted " \
    "view-transition view-transition-group view-transition-old view-transition-new"

typedef struct {
    fl_scanner scanner;
    fl_selectors *outer;
    int depth;
    bool is_in_has;
    bool *names_outer;
} parser;

typedef enum { OF_RULE, STRICT, FORGIVING, RELATIVE } list_kind;

static fl_selectors *parse_list(parser *around, fl_span text, list_kind kind);

static void release_selector(fl_selector *selector) {
    for (size_t i = 0; i < selector->parts.count; i++) {
        g_free(selector->parts.items[i].name);
        g_free(selector->parts.items[i].value);
        fl_selectors_release(selector->parts.items[i].arguments);
    }
    free(selector->parts.items);
}

fl_selectors *fl_selectors_retain(fl_selectors *selectors) {
    selectors->references++;
    return selectors;
}

void fl_selectors_release(fl_selectors *selectors) {
    if (!selectors || --selectors->references)
        return;
    for (size_t i = 0; i < selectors->list.count; i++)
        release_selector(&selectors->list.items[i]);
    free(selectors->list.items);
    g_free(selectors);
}

static char *lower_name(fl_span text) {
    char *name = fl_span_unescape(text);
    for (char *letter = name; *letter; letter++)
        *letter = fl_ascii_lower(*letter);
    return name;
}

static bool parse_attribute(fl_span text, fl_selector_part *part) {
    fl_scanner scanner = fl_scanner_start(text);
    fl_token name = fl_scanner_take(&scanner);
    part->kind = FL_MATCH_ATTRIBUTE;
    part->name = lower_name(name.text);
    if (name.type != FL_TOKEN_IDENT || fl_scanner_is_done(&scanner))
        return name.type == FL_TOKEN_IDENT;
    fl_token mark = fl_scanner_take(&scanner);
    part->comparison = *mark.start;
    if (mark.type != FL_TOKEN_DELIMITER || !strchr("=~|^$*", part->comparison) ||
        (part->comparison != '=' && (scanner.token.after_space || !fl_scanner_accept(&scanner, '='))))
        return false;
    fl_token value = fl_scanner_take(&scanner);
    part->value = fl_span_unescape(value.text);
    part->ignores_case = fl_scanner_accept_word(&scanner, "i") ||
                         fl_span_is_among(name.text, "align lang dir rel method target media charset");
    return (value.type == FL_TOKEN_IDENT || value.type == FL_TOKEN_STRING) && fl_scanner_is_done(&scanner);
}

static int read_digits(const char **at, int otherwise) {
    int number = g_ascii_isdigit(**at) ? 0 : otherwise;
    for (; g_ascii_isdigit(**at); ++*at)
        number = MIN(number, FL_MAX_NODES * 10) * 10 + (**at - '0');
    return number;
}

/* By letters, since tokens cut "2n-1" in odd places. https://drafts.csswg.org/css-syntax/#anb-microsyntax */
static bool parse_series(fl_span text, fl_selector_part *part) {
    g_autofree char *series = lower_name(text);
    const char *at = fl_span_is(text, "odd") ? "2n+1" : fl_span_is(text, "even") ? "2n" : series;
    int sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    int first = read_digits(&at, -1);
    if (*at != 'n') {
        part->offset = sign * first;
        return first >= 0 && !*at;
    }
    part->step = sign * abs(first);
    at += 1 + strspn(at + 1, " \t\n");
    if (*at != '+' && *at != '-')
        return !*at;
    sign = *at == '-' ? -1 : 1;
    at += 1 + strspn(at + 1, " \t\n");
    int second = read_digits(&at, -1);
    part->offset = sign * second;
    return second >= 0 && !*at;
}

static bool parse_nth(parser *p, fl_span text, fl_selector_part *part) {
    fl_scanner scanner = fl_scanner_start(text);
    while (!fl_scanner_is_done(&scanner) && !fl_span_is(scanner.token.text, "of"))
        fl_scanner_take(&scanner);
    if (!parse_series(fl_scanner_since(&scanner, text.start), part))
        return false;
    return !fl_scanner_accept_word(&scanner, "of") ||
           (!(part->pseudo_class->bits & FL_OF_TYPE) &&
            (part->arguments = parse_list(p, fl_scanner_take_until(&scanner, ""), STRICT)));
}

static bool parse_arguments(parser *p, fl_span text, fl_selector_part *part) {
    if (part->kind == FL_MATCH_NTH)
        return parse_nth(p, text, part);
    if (part->kind == FL_MATCH_LANGUAGE) {
        fl_scanner scanner = fl_scanner_start(text);
        part->value = fl_span_unescape(scanner.token.text);
        return fl_scanner_take(&scanner).type == FL_TOKEN_IDENT && fl_scanner_is_done(&scanner);
    }
    list_kind kind = part->kind == FL_MATCH_HAS ? RELATIVE : part->kind == FL_MATCH_NOT ? STRICT : FORGIVING;
    return !(kind == RELATIVE && p->is_in_has) && (part->arguments = parse_list(p, text, kind));
}

static bool skip_unsupported(parser *p, const char *start, fl_selector_part *part) {
    fl_scanner_take_component(&p->scanner);
    p->scanner.unsupported = fl_scanner_since(&p->scanner, start);
    part->kind = FL_MATCH_NOTHING;
    return true;
}

static bool parse_pseudo_element(parser *p, const char *start, fl_selector *selector,
                                 fl_selector_part *part) {
    static const char *const names[FL_NO_PSEUDO] = {"marker", "before",
                                                    "placeholder -webkit-input-placeholder", "after"};
    fl_span name = p->scanner.token.text;
    if (p->depth > 1)
        return false;
    for (int pseudo = 0; pseudo < FL_NO_PSEUDO && selector->pseudo == FL_NO_PSEUDO; pseudo++) {
        if (fl_scanner_accept_word(&p->scanner, names[pseudo])) {
            selector->pseudo = (fl_pseudo)pseudo;
            selector->specificity += OF_TAG;
            return true;
        }
    }
    return (fl_span_is_among(name, OTHER_ELEMENTS) || fl_span_starts_with(name, "-webkit-")) &&
           skip_unsupported(p, start, part);
}

static bool parse_pseudo(parser *p, fl_selector *selector, fl_selector_part *part) {
    fl_scanner *scanner = &p->scanner;
    const char *start = fl_scanner_take(scanner).start;
    bool has_two_colons = !scanner->token.after_space && fl_scanner_accept(scanner, ':');
    fl_token token = scanner->token;
    bool is_function = token.type == FL_TOKEN_FUNCTION;
    if (token.after_space || (token.type != FL_TOKEN_IDENT && !is_function))
        return false;
    if (has_two_colons || fl_span_is_among(token.text, "before after first-line first-letter"))
        return parse_pseudo_element(p, start, selector, part);
    const fl_pseudo_class *row = fl_pseudo_classes;
    while (row->name && !fl_span_is((fl_span){token.text.start, token.text.length + is_function}, row->name))
        row++;
    if (!row->name)
        return fl_span_is_among(token.text, OTHER_CLASSES) && skip_unsupported(p, start, part);
    if (selector->pseudo != FL_NO_PSEUDO)
        return skip_unsupported(p, start, part);
    part->kind = row->kind;
    part->pseudo_class = row;
    if (is_function)
        return parse_arguments(p, fl_scanner_take_inside(scanner), part);
    fl_scanner_take(scanner);
    return true;
}

static fl_selector_part outer_part(const parser *p) {
    return p->outer ? (fl_selector_part){.kind = FL_MATCH_IS, .arguments = fl_selectors_retain(p->outer)}
                    : (fl_selector_part){.kind = FL_MATCH_SCOPE};
}

static bool parse_part(parser *p, bool starts_compound, fl_selector *selector, fl_selector_part *part) {
    fl_scanner *scanner = &p->scanner;
    if (fl_scanner_is_at(scanner, ':'))
        return parse_pseudo(p, selector, part);
    if (selector->pseudo != FL_NO_PSEUDO)
        return false;
    if (fl_scanner_is_at(scanner, '['))
        return parse_attribute(fl_scanner_take_inside(scanner), part);
    if (fl_scanner_accept(scanner, '&')) {
        *part = outer_part(p);
        return *p->names_outer = true;
    }
    if (fl_scanner_accept(scanner, '*'))
        return starts_compound;
    bool is_class = fl_scanner_accept(scanner, '.');
    fl_token token = fl_scanner_take(scanner);
    part->kind = is_class ? FL_MATCH_CLASS : token.type == FL_TOKEN_HASH ? FL_MATCH_ID : FL_MATCH_TAG;
    part->name = part->kind == FL_MATCH_TAG ? lower_name(token.text) : fl_span_unescape(token.text);
    if (part->kind == FL_MATCH_ID)
        return fl_scanner_start(token.text).token.type == FL_TOKEN_IDENT;
    return token.type == FL_TOKEN_IDENT && (is_class ? !token.after_space : starts_compound);
}

static uint32_t specificity_of(const fl_selector_part *part) {
    uint32_t highest = 0;
    for (size_t i = 0; part->arguments && i < part->arguments->list.count; i++)
        highest = MAX(highest, part->arguments->list.items[i].specificity);
    if (part->arguments)
        return part->kind == FL_MATCH_WHERE ? 0 : part->kind == FL_MATCH_NTH ? highest + OF_CLASS : highest;
    if (part->pseudo_class || part->kind == FL_MATCH_CLASS || part->kind == FL_MATCH_ATTRIBUTE)
        return OF_CLASS;
    return part->kind == FL_MATCH_ID ? OF_ID : part->kind == FL_MATCH_TAG ? OF_TAG : 0;
}

static fl_selector_part *add_part(fl_selector *selector) {
    if (selector->parts.count == MOST_PARTS ||
        !FL_PUSH(selector->parts, (fl_selector_part){.kind = FL_MATCH_ANY}))
        return NULL;
    return &selector->parts.items[selector->parts.count - 1];
}

static char take_combinator(fl_scanner *scanner) {
    for (const char *mark = ">+~"; *mark; mark++)
        if (fl_scanner_accept(scanner, *mark))
            return *mark;
    return scanner->token.after_space ? ' ' : '\0';
}

/* Puts what a relative selector starts from in front of it. */
static bool add_start(const parser *p, list_kind kind, fl_selector *selector) {
    if (!add_part(selector))
        return false;
    fl_selector_part *parts = selector->parts.items;
    memmove(parts + 1, parts, (selector->parts.count - 1) * sizeof *parts);
    parts[0] = kind == RELATIVE ? (fl_selector_part){.kind = FL_MATCH_ANCHOR} : outer_part(p);
    parts[1].combinator = parts[1].combinator ? parts[1].combinator : ' ';
    return true;
}

static bool parse_selector(parser *p, list_kind kind, fl_selector *selector) {
    *p->names_outer &= kind != OF_RULE;
    do {
        bool is_first = !selector->parts.count;
        char combinator = take_combinator(&p->scanner);
        fl_selector_part *part = add_part(selector);
        if (!part || (combinator && selector->pseudo != FL_NO_PSEUDO) ||
            !parse_part(p, is_first || combinator, selector, part))
            return false;
        part->combinator = (char)(is_first && combinator == ' ' ? '\0' : combinator);
    } while (!fl_scanner_is_done(&p->scanner));
    bool is_led = selector->parts.items[0].combinator;
    bool is_relative = kind == RELATIVE || (kind == OF_RULE && p->outer && (is_led || !*p->names_outer));
    if (is_relative ? !add_start(p, kind, selector) : is_led)
        return false;
    for (size_t i = 0; i < selector->parts.count; i++) {
        uint32_t sum = selector->specificity + specificity_of(&selector->parts.items[i]);
        selector->specificity = MIN(sum, HIGHEST);
    }
    return true;
}

static size_t size_of(const fl_selector *selector) {
    size_t size = selector->parts.count;
    for (size_t i = 0; i < selector->parts.count; i++)
        size += selector->parts.items[i].arguments ? selector->parts.items[i].arguments->size : 0;
    return size;
}

static fl_selectors *parse_list(parser *around, fl_span text, list_kind kind) {
    if (around->depth > FL_MAX_CSS_DEPTH)
        return NULL;
    fl_selectors *selectors = g_new0(fl_selectors, 1);
    selectors->references = 1;
    fl_scanner scanner = fl_scanner_start(text);
    bool is_valid = true;
    do {
        parser p = {fl_scanner_start(fl_scanner_take_until(&scanner, ",")), around->outer, around->depth + 1,
                    around->is_in_has || kind == RELATIVE, around->names_outer};
        fl_selector selector = {.pseudo = FL_NO_PSEUDO};
        if (parse_selector(&p, kind, &selector) && size_of(&selector) <= LARGEST &&
            FL_PUSH(selectors->list, selector)) {
            selectors->size += size_of(&selector);
        } else {
            release_selector(&selector);
            is_valid = kind == FORGIVING;
        }
        if (p.scanner.unsupported.length)
            around->scanner.unsupported = p.scanner.unsupported;
    } while (is_valid && fl_scanner_accept(&scanner, ','));
    if (!is_valid)
        fl_selectors_release(g_steal_pointer(&selectors));
    return selectors;
}

fl_selectors *fl_parse_selectors(fl_span text, fl_selectors *outer, fl_span *unsupported) {
    parser top = {.outer = outer, .names_outer = &(bool){false}};
    fl_selectors *selectors = parse_list(&top, text, OF_RULE);
    *unsupported = top.scanner.unsupported;
    return selectors;
}
