/* console.table(), drawn as Node draws it. */
#include "web/inspect.h"
#include "web/kinds.h"

#include <math.h>

/* A column is an array of strings, with holes, whose first is its heading. */
typedef struct {
    JSContext *ctx;
    const fl_js_kinds *kinds;
    JSValue columns;
    uint32_t rows; /* with the headings */
} table;

static JSValue new_column(JSContext *ctx, JSValue heading) {
    JSValue column = JS_NewArray(ctx);
    fl_js_push(ctx, column, heading);
    return column;
}

static JSValue add_column(table *self, const char *heading) {
    JSValue column = new_column(self->ctx, JS_NewString(self->ctx, heading));
    fl_js_push(self->ctx, self->columns, JS_DupValue(self->ctx, column));
    return column;
}

static bool list_names(JSContext *ctx, JSValueConst object, fl_js_keys *keys) {
    return fl_js_own_keys(ctx, object, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY, keys);
}

/* Fills the column's cell in the last row, and takes over the value. Only a small object is opened. */
static bool put_cell(table *self, JSValueConst column, JSValue taken) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(value, taken);
    fl_js_kind kind = fl_js_kind_of(ctx, self->kinds, value);
    bool is_record = JS_IsObject(value) && kind != FL_JS_KIND_ARRAY && kind != FL_JS_KIND_TYPED_ARRAY;
    g_auto(fl_js_keys) keys = {0};
    if (is_record && !list_names(ctx, value, &keys))
        return false;
    fl_js_inspect_options options = {keys.count > 2 ? -1 : 0, 3, INFINITY, .calls_custom = true};
    g_autoptr(GString) text = g_string_new(NULL);
    return fl_js_inspect_with(ctx, text, value, options) &&
           JS_DefinePropertyValueUint32(ctx, column, self->rows - 1,
                                        JS_NewStringLen(ctx, text->str, text->len), JS_PROP_C_W_E) >= 0;
}

static bool tabulate_collection(table *self, JSValueConst collection, bool is_map) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(items, fl_js_collection_items(ctx, collection, UINT32_MAX));
    FL_LOCAL(indices, add_column(self, "(iteration index)"));
    FL_LOCAL(keys, is_map ? add_column(self, "Key") : JS_UNDEFINED);
    FL_LOCAL(values, add_column(self, "Values"));
    bool ok = !JS_IsException(items);
    for (uint32_t i = 0, count = fl_js_length(ctx, items); ok && i < count; i++) {
        FL_LOCAL(item, JS_GetPropertyUint32(ctx, items, i));
        self->rows++;
        ok = put_cell(self, indices, JS_NewUint32(ctx, i)) &&
             (!is_map || put_cell(self, keys, JS_GetPropertyUint32(ctx, item, 0))) &&
             put_cell(self, values, is_map ? JS_GetPropertyUint32(ctx, item, 1) : JS_DupValue(ctx, item));
    }
    return ok;
}

/* `by_name` holds the columns, in the order that any object gives its keys. */
static bool put_property(table *self, JSValueConst by_name, JSValueConst item, JSAtom key) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(column, JS_GetProperty(ctx, by_name, key));
    if (JS_IsUndefined(column)) {
        column = new_column(ctx, JS_AtomToString(ctx, key));
        JS_DefinePropertyValue(ctx, by_name, key, JS_DupValue(ctx, column), JS_PROP_C_W_E);
    }
    int found = JS_IsObject(item) ? JS_GetOwnProperty(ctx, NULL, item, key) : 0;
    return found > 0 ? put_cell(self, column, JS_GetProperty(ctx, item, key)) : found == 0;
}

static bool put_chosen(table *self, JSValueConst by_name, JSValueConst item, JSValueConst properties) {
    JSContext *ctx = self->ctx;
    bool ok = true;
    for (uint32_t i = 0; ok && i < fl_js_length(ctx, properties); i++) {
        FL_LOCAL(name, JS_GetPropertyUint32(ctx, properties, i));
        JSAtom key = JS_ValueToAtom(ctx, name);
        ok = key != JS_ATOM_NULL && put_property(self, by_name, item, key);
        JS_FreeAtom(ctx, key);
    }
    return ok;
}

static bool put_all(table *self, JSValueConst by_name, JSValueConst item) {
    g_auto(fl_js_keys) keys = {0};
    bool ok = list_names(self->ctx, item, &keys);
    for (uint32_t i = 0; ok && i < keys.count; i++)
        ok = put_property(self, by_name, item, keys.items[i].atom);
    return ok;
}

static bool tabulate_object(table *self, JSValueConst data, JSValueConst properties) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(indices, add_column(self, "(index)"));
    FL_LOCAL(by_name, JS_NewObjectProto(ctx, JS_NULL));
    FL_LOCAL(primitives, new_column(ctx, JS_NewString(ctx, "Values")));
    g_auto(fl_js_keys) rows = {0}, names = {0};
    bool ok = list_names(ctx, data, &rows);
    for (uint32_t i = 0; ok && i < rows.count; i++) {
        FL_LOCAL(item, JS_GetProperty(ctx, data, rows.items[i].atom));
        fl_js_push(ctx, indices, JS_AtomToString(ctx, rows.items[i].atom));
        self->rows++;
        if (!JS_IsUndefined(properties))
            ok = !JS_IsException(item) && put_chosen(self, by_name, item, properties);
        else
            ok = JS_IsObject(item) ? put_all(self, by_name, item)
                                   : put_cell(self, primitives, JS_DupValue(ctx, item));
    }
    ok = ok && list_names(ctx, by_name, &names);
    for (uint32_t i = 0; i < names.count; i++)
        fl_js_push(ctx, self->columns, JS_GetProperty(ctx, by_name, names.items[i].atom));
    if (fl_js_length(ctx, primitives) > 1)
        fl_js_push(ctx, self->columns, JS_DupValue(ctx, primitives));
    return ok;
}

/* Appends a cell if there is a text to append it to, and gives its width. */
static size_t read_cell(const table *self, uint32_t column, uint32_t row, GString *text) {
    JSContext *ctx = self->ctx;
    FL_LOCAL(cells, JS_GetPropertyUint32(ctx, self->columns, column));
    FL_LOCAL(value, JS_GetPropertyUint32(ctx, cells, row));
    FL_TEXT(cell, JS_IsString(value) ? value : JS_NULL);
    if (!cell || !JS_IsString(value))
        return 0;
    if (text)
        g_string_append(text, cell);
    return fl_js_text_width(cell);
}

static void draw_rule(GString *text, const size_t *widths, uint32_t count, const char *const corners[3]) {
    for (uint32_t column = 0; column < count; column++) {
        g_string_append(text, corners[column ? 1 : 0]);
        for (size_t i = 0; i < widths[column] + 2; i++)
            g_string_append(text, "─");
    }
    g_string_append(text, corners[2]);
}

static void draw_row(const table *self, GString *text, const size_t *widths, uint32_t count, uint32_t row) {
    for (uint32_t column = 0; column < count; column++) {
        size_t width = read_cell(self, column, row, g_string_append(text, "│ "));
        fl_js_append_spaces(text, widths[column] - MIN(width, widths[column]) + 1);
    }
    g_string_append(text, "│\n");
}

static bool draw(const table *self, GString *text) {
    uint32_t count = fl_js_length(self->ctx, self->columns);
    g_autoptr(GArray) room = g_array_sized_new(true, true, sizeof(size_t), count);
    size_t *widths = (void *)g_array_set_size(room, count)->data;
    size_t size = 0;
    for (uint32_t column = 0; column < count; column++) {
        for (uint32_t row = 0; row < self->rows; row++) {
            size_t width = read_cell(self, column, row, NULL);
            widths[column] = MAX(widths[column], width);
        }
        size += (widths[column] + strlen("│  ")) * self->rows;
        if (!fl_js_text_fits(self->ctx, size))
            return false;
    }
    draw_rule(text, widths, count, (const char *[]){"┌", "┬", "┐\n"});
    draw_row(self, text, widths, count, 0);
    draw_rule(text, widths, count, (const char *[]){"├", "┼", "┤\n"});
    for (uint32_t row = 1; row < self->rows; row++)
        draw_row(self, text, widths, count, row);
    draw_rule(text, widths, count, (const char *[]){"└", "┴", "┘"});
    return true;
}

bool fl_js_draw_table(JSContext *ctx, GString *text, JSValueConst data, JSValueConst properties) {
    FL_LOCAL(columns, JS_NewArray(ctx));
    table self = {ctx, fl_js_get_kinds(ctx), columns, 1};
    if (!self.kinds)
        return false;
    fl_js_kind kind = fl_js_kind_of(ctx, self.kinds, data);
    bool is_collection = kind == FL_JS_KIND_MAP || kind == FL_JS_KIND_SET;
    return (is_collection ? tabulate_collection(&self, data, kind == FL_JS_KIND_MAP)
                          : tabulate_object(&self, data, properties)) &&
           draw(&self, text);
}
