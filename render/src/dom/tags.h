/* The tags that code asks about. Any other is FL_TAG_OTHER, and has only its name. */
#ifndef FL_DOM_TAGS_H
#define FL_DOM_TAGS_H

#include <stdbool.h>

/* clang-format off */
#define FL_TAGS(X)                                                                                            \
    X(A, "a") X(AUDIO, "audio") X(BASE, "base") X(BODY, "body") X(BR, "br") X(BUTTON, "button")               \
    X(CANVAS, "canvas") X(EMBED, "embed") X(FIELDSET, "fieldset") X(FORM, "form") X(FRAMESET, "frameset")     \
    X(HEAD, "head") X(HTML, "html") X(IFRAME, "iframe") X(IMG, "img") X(INPUT, "input") X(LABEL, "label")     \
    X(LI, "li") X(LINK, "link") X(MARQUEE, "marquee") X(MATH, "math") X(META, "meta") X(METER, "meter")       \
    X(OBJECT, "object") X(OL, "ol") X(PROGRESS, "progress") X(SCRIPT, "script") X(SELECT, "select")           \
    X(STYLE, "style") X(SVG, "svg") X(TEMPLATE, "template") X(TEXTAREA, "textarea") X(TITLE, "title")         \
    X(VIDEO, "video")
/* clang-format on */

typedef enum {
    FL_TAG_OTHER,
#define X(id, name) FL_TAG_##id,
    FL_TAGS(X)
#undef X
} fl_tag;

/* It takes up the room that it would in a browser, and shows nothing. */
static inline bool fl_tag_is_blank(fl_tag tag) {
    return tag == FL_TAG_SVG || tag == FL_TAG_VIDEO || tag == FL_TAG_IFRAME || tag == FL_TAG_OBJECT ||
           tag == FL_TAG_EMBED;
}

#endif
