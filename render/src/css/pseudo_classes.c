/* The pseudo-classes. https://html.spec.whatwg.org/multipage/semantics-other.html#pseudo-classes */
#include "css/selector.h"
#include "input/input_state.h"

static bool is_root(fl_node *element) {
    return element->parent == element->document->node;
}

static bool is_link(fl_node *element) {
    return fl_is_link(element);
}

static bool is_field(const fl_node *element) {
    return element->tag == FL_TAG_INPUT || element->tag == FL_TAG_TEXTAREA || element->tag == FL_TAG_SELECT;
}

static bool is_disabled(fl_node *element) {
    return fl_control_is_disabled(element);
}

static bool is_enabled(fl_node *element) {
    return (is_field(element) || element->tag == FL_TAG_BUTTON || element->tag == FL_TAG_FIELDSET) &&
           !is_disabled(element);
}

static bool is_required(fl_node *element) {
    return is_field(element) && fl_node_attribute(element, "required");
}

static bool is_optional(fl_node *element) {
    return is_field(element) && !is_required(element);
}

static bool is_writable(fl_node *element) {
    return fl_control_kind_of(element) == FL_CONTROL_TEXT && !fl_node_attribute(element, "readonly") &&
           !is_disabled(element);
}

static bool is_read_only(fl_node *element) {
    return !is_writable(element);
}

static bool is_open(fl_node *element) {
    return (fl_node_is(element, "details") || fl_node_is(element, "dialog")) &&
           fl_node_attribute(element, "open");
}

bool fl_shows_placeholder(fl_node *element) {
    bool is_placeholder = false;
    return fl_control_text(element, &is_placeholder) && is_placeholder;
}

/* clang-format off */
#define PLAIN(text, how) {.name = (text), .kind = FL_MATCH_##how}
#define WITH(text, how, flags) {.name = (text), .kind = FL_MATCH_##how, .bits = (flags)}
#define TEST(text, function, read) {.name = (text), .kind = FL_MATCH_TEST, .test = (function), .attribute = (read)}

const fl_pseudo_class fl_pseudo_classes[] = {
    PLAIN("is(", IS), PLAIN("where(", WHERE), PLAIN("not(", NOT), PLAIN("has(", HAS),
    TEST("root", is_root, NULL), PLAIN("scope", SCOPE), PLAIN("empty", EMPTY),
    WITH("first-child", EDGE, FL_FROM_START),
    WITH("last-child", EDGE, FL_FROM_END),
    WITH("only-child", EDGE, FL_FROM_START | FL_FROM_END),
    WITH("first-of-type", EDGE, FL_FROM_START | FL_OF_TYPE),
    WITH("last-of-type", EDGE, FL_FROM_END | FL_OF_TYPE),
    WITH("only-of-type", EDGE, FL_FROM_START | FL_FROM_END | FL_OF_TYPE),
    WITH("nth-child(", NTH, FL_FROM_START),
    WITH("nth-last-child(", NTH, FL_FROM_END),
    WITH("nth-of-type(", NTH, FL_FROM_START | FL_OF_TYPE),
    WITH("nth-last-of-type(", NTH, FL_FROM_END | FL_OF_TYPE),
    WITH("hover", STATE, FL_STATE_HOVER),
    WITH("active", STATE, FL_STATE_ACTIVE),
    WITH("focus", STATE, FL_STATE_FOCUS),
    WITH("focus-visible", STATE, FL_STATE_FOCUS_VISIBLE),
    WITH("focus-within", STATE, FL_STATE_FOCUS_WITHIN),
    WITH("checked", STATE, FL_STATE_CHECKED),
    TEST("disabled", is_disabled, "disabled"), TEST("enabled", is_enabled, "disabled"),
    TEST("required", is_required, "required"), TEST("optional", is_optional, "required"),
    TEST("read-only", is_read_only, "readonly"), TEST("read-write", is_writable, "readonly"),
    TEST("placeholder-shown", fl_shows_placeholder, "placeholder"),
    TEST("link", is_link, "href"), TEST("any-link", is_link, "href"),
    TEST("open", is_open, "open"),
    PLAIN("lang(", LANGUAGE), PLAIN("defined", ANY),
    PLAIN("visited", NOTHING), PLAIN("target", NOTHING), PLAIN("host", NOTHING), PLAIN("fullscreen", NOTHING),
    PLAIN("autofill", NOTHING),
    {0},
};
/* clang-format on */
