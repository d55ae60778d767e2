/* The tags that code asks about. Any other is FL_TAG_OTHER, and has only its name. */
#ifndef FL_DOM_TAGS_H
#define FL_DOM_TAGS_H

#define FL_TAGS(X)                                                                                        \
    X(A, "a")                                                                                             \
    X(BODY, "body") X(BR, "br") X(BUTTON, "button") X(CANVAS, "canvas") X(FIELDSET, "fieldset")           \
        X(FORM, "form") X(HEAD, "head") X(HTML, "html") X(IMG, "img") X(INPUT, "input") X(LABEL, "label") \
            X(LI, "li") X(LINK, "link") X(OL, "ol") X(PROGRESS, "progress") X(SCRIPT, "script")           \
                X(SELECT, "select") X(STYLE, "style") X(SVG, "svg") X(TEMPLATE, "template")               \
                    X(TEXTAREA, "textarea") X(TITLE, "title")

typedef enum {
    FL_TAG_OTHER,
#define X(id, name) FL_TAG_##id,
    FL_TAGS(X)
#undef X
} fl_tag;

#endif
