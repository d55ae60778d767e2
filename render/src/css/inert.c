/* Common properties that have no effect here. Scripts write them and read them back, and libraries test for
 * them. */
#include "css/names.h"

/* clang-format off */
const fl_inert_property fl_inert_properties[] = {
    {"accent-color", "auto"}, {"animation-composition", "replace"}, {"backdrop-filter", "none"},
    {"backface-visibility", "visible"}, {"background-attachment", "scroll"}, {"background-blend-mode", "normal"},
    {"background-clip", "border-box"}, {"background-origin", "padding-box"}, {"background-position", "0% 0%"},
    {"background-position-x", "0%"}, {"background-position-y", "0%"}, {"background-repeat", "repeat"},
    {"background-size", "auto"}, {"border-collapse", "separate"}, {"border-image", "none"}, {"border-spacing", "0px"},
    {"caret-color", "auto"}, {"clip", "auto"}, {"clip-path", "none"}, {"color-scheme", "normal"},
    {"column-count", "auto"}, {"contain", "none"}, {"container-type", "normal"}, {"content-visibility", "visible"},
    {"counter-increment", "none"}, {"counter-reset", "none"}, {"cursor", "auto"}, {"direction", "ltr"},
    {"fill", "rgb(0, 0, 0)"}, {"filter", "none"}, {"font-feature-settings", "normal"}, {"font-kerning", "auto"},
    {"font-stretch", "100%"}, {"font-variant", "normal"}, {"font-variant-numeric", "normal"}, {"grid-area", "auto"},
    {"grid-auto-flow", "row"}, {"grid-column", "auto"}, {"grid-row", "auto"}, {"grid-template-columns", "none"},
    {"grid-template-rows", "none"}, {"hyphens", "manual"}, {"image-rendering", "auto"}, {"isolation", "auto"},
    {"justify-items", "normal"}, {"justify-self", "auto"}, {"list-style-image", "none"}, {"mask", "none"},
    {"mask-image", "none"}, {"mix-blend-mode", "normal"}, {"object-fit", "fill"}, {"object-position", "50% 50%"},
    {"offset-distance", "0px"}, {"offset-path", "none"}, {"overflow-anchor", "auto"}, {"overscroll-behavior", "auto"},
    {"perspective", "none"}, {"perspective-origin", "50% 50%"}, {"resize", "none"},
    {"scroll-snap-align", "none"}, {"scroll-snap-type", "none"}, {"scrollbar-width", "auto"}, {"stroke", "none"},
    {"stroke-dasharray", "none"}, {"stroke-dashoffset", "0px"}, {"stroke-width", "1px"}, {"tab-size", "8"},
    {"table-layout", "auto"}, {"text-decoration-style", "solid"}, {"text-rendering", "auto"},
    {"text-wrap", "wrap"}, {"touch-action", "auto"}, {"transform-box", "view-box"}, {"transform-style", "flat"},
    {"transition-behavior", "normal"}, {"user-select", "auto"},
    {"writing-mode", "horizontal-tb"}, {"zoom", "1"},
};
/* clang-format on */

const size_t fl_inert_count = FL_COUNT_OF(fl_inert_properties);
