/* How elements look unless a page says otherwise, with the values that Chromium computes.
 * https://html.spec.whatwg.org/multipage/rendering.html */
#include "css/sheet.h"

/* clang-format off */
static const char sheet[] =
    /* Blocks. Tables are plain ones. */
    ":where(center) > * { margin-inline: auto }"
    "html, body, address, article, aside, blockquote, center, dd, details, dialog, dir, div, dl, dt, fieldset,"
    "figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hgroup, hr, legend, main, menu, nav, ol, option,"
    "p, pre, search, section, summary, ul { display: block }"
    "table { display: table; box-sizing: border-box } caption { display: table-caption } tr { display: table-row } td, th { display: table-cell }"
    "thead { display: table-header-group } tbody { display: table-row-group } tfoot { display: table-footer-group }"
    "area, base, col, colgroup, datalist, head, link, meta, noembed, noframes, noscript, param, rp, script, style,"
    "template, title, dialog:not([open]), details:not([open]) > :not(summary), [hidden] { display: none }"
    "[popover]:not(dialog[open]) { display: none }"
    "input[type=hidden], audio:not([controls]) { display: none !important }"
    "body { margin: 8px }"
    "p, dl, pre, ol, ul, menu, dir { margin-block: 1em }"
    "blockquote, figure { margin: 1em 40px }"
    "dd { margin-left: 40px }"
    "br[clear=left] { clear: left } br[clear=right] { clear: right } br:is([clear=all], [clear=both]) { clear: both }"
    "h1, h2, h3, h4, h5, h6, th { font-weight: bold }"
    "h1 { font-size: 2em; margin-block: 0.67em }"
    "h2 { font-size: 1.5em; margin-block: 0.83em }"
    "h3 { font-size: 1.17em; margin-block: 1em }"
    "h4 { margin-block: 1.33em }"
    "h5 { font-size: 0.83em; margin-block: 1.67em }"
    "h6 { font-size: 0.67em; margin-block: 2.33em }"
    "hr { color: #808080; margin: 0.5em auto; border-style: inset; border-width: 1px; overflow: hidden }"
    "center, caption, th, :is(div, p, h1, h2, h3, h4, h5, h6, td)[align=center] { text-align: center }"
    ":is(div, p, h1, h2, h3, h4, h5, h6, td)[align=right] { text-align: right }"
    "td, th { padding: 1px }"
    "dialog { position: absolute; inset-inline: 0; width: fit-content; height: fit-content; margin: auto;"
    "         border: solid; padding: 1em; color: #000; background-color: #fff }"
    "iframe { border: 2px inset }"

    /* Lists. */
    "li { display: list-item }"
    "ol, ul, menu, dir { padding-left: 40px }"
    "ul, menu, dir { list-style-type: disc }"
    "ol { list-style-type: decimal }"
    ":is(ol, ul, dl) ol, :is(ol, ul, dl) ul, :is(ol, ul, dl) dl { margin-block: 0 }"
    ":is(ol, ul) ul { list-style-type: circle }"
    ":is(ol, ul) :is(ol, ul) ul { list-style-type: square }"
    "details > summary { display: list-item; list-style: inside '▶ ' } details[open] > summary { list-style-type: '▼ ' }"
    "ol[type=a] { list-style-type: lower-alpha } ol[type='A'] { list-style-type: upper-alpha }"
    "ol[type=i] { list-style-type: lower-roman } ol[type='I'] { list-style-type: upper-roman }"

    /* Text. */
    "b, strong { font-weight: bolder }"
    "address, cite, dfn, em, i, var { font-style: italic }"
    "code, kbd, pre, samp, tt { font-family: monospace }"
    "pre { white-space: pre } nobr { white-space: nowrap }"
    "big { font-size: larger } small, sub, sup { font-size: smaller }"
    "sub { vertical-align: sub } sup { vertical-align: super }"
    "u, ins { text-decoration: underline } s, strike, del { text-decoration: line-through }"
    "mark { color: #000; background-color: #ff0 }"
    "q::before { content: '“' } q::after { content: '”' }"
    "a:any-link { color: #00e; text-decoration: underline } a:any-link:active { color: #f00 }"

    /* Forms. */
    "input, textarea, select, button { display: inline-block; font: 13.33333px Arial; color: #000; text-align: start;"
    "    letter-spacing: normal; text-transform: none; text-indent: 0; text-shadow: none; appearance: auto }"
    "input { padding: 1px 2px; border: 2px inset #767676; background-color: #fff; overflow: clip !important }"
    "input[type=search] { box-sizing: border-box }"
    "textarea { font-family: monospace; padding: 2px; border: 1px solid #767676; background-color: #fff;"
    "    white-space: pre-wrap; overflow-wrap: break-word; overflow: auto }"
    "select { box-sizing: border-box; border: 1px solid #767676; background-color: #efefef; white-space: pre;"
    "    align-items: center; overflow: clip }"
    "button, input:is([type=button], [type=submit], [type=reset], [type=file], [type=image]) { box-sizing: border-box;"
    "    padding: 1px 6px; border: 2px outset #000; background-color: #efefef; text-align: center }"
    "input:is([type=button], [type=submit], [type=reset], [type=file], [type=image]) { white-space: pre }"
    "input:disabled, textarea:disabled { color: #545454; background-color: #efefef4d; border-color: #7676764d }"
    "button:disabled, input:is([type=button], [type=submit], [type=reset]):disabled { color: #1010104d;"
    "    background-color: #efefef4d; border-color: #7676764d }"
    "input[type]:is([type=checkbox], [type=radio], [type=range]) { padding: 0; border: initial; overflow: visible !important }"
    "input[type]:is([type=checkbox], [type=radio]) { box-sizing: border-box; background-color: initial }"
    "input[type=checkbox] { margin: 3px 3px 3px 4px }"
    "input[type=radio] { margin: 3px 3px 0 5px; border-radius: 50% }"
    "input[type=range] { margin: 2px; color: #9d968e }"
    "input::placeholder, textarea::placeholder { color: #757575 }"
    "progress, meter { display: inline-block; box-sizing: border-box; vertical-align: -0.2em; appearance: auto }"
    "progress { width: 10em; height: 1em }"
    "meter { width: 5em; height: 1em }"
    "fieldset { margin-inline: 2px; padding: 0.35em 0.75em 0.625em; border: 2px groove #efefef; min-width: min-content }"
    "legend { padding-inline: 2px }"
    ":focus-visible { outline: 1px auto #101010 }";

static const char quirks[] =
    "form { margin-bottom: 1em } input, textarea { box-sizing: border-box }"
    "table { font-weight: initial; font-style: initial; font-size: initial; line-height: initial;"
    "        white-space: initial; text-align: initial }";
/* clang-format on */

#define SIZED "img video iframe embed object table td th hr"

const fl_hint fl_hints[] = {
    {"width", SIZED, FL_CSS_WIDTH},
    {"height", SIZED, FL_CSS_HEIGHT},
    {"bgcolor", "body table tr td th", FL_CSS_BACKGROUND_COLOR},
    {"text", "body", FL_CSS_COLOR},
    {"color", "font", FL_CSS_COLOR},
    {0},
};

fl_rule *fl_parse_default_sheet(fl_document *document) {
    g_autofree char *text = g_strconcat(sheet, document->quirks ? quirks : "", NULL);
    return fl_parse_sheet((fl_css_source){.document = document, .is_ours = true}, fl_span_of(text));
}
