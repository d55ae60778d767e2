#include "input_file.h"

#include "json_values.h"
#include "output.h"

#include <frameloop/css.h>
#include <frameloop/files.h>
#include <frameloop/loop.h>

#include <errno.h>
#include <math.h>

#define MODIFIERS " shiftKey ctrlKey altKey metaKey"
#define PLACE "target x y" MODIFIERS
#define KEY "key code repeat target" MODIFIERS

enum { CLICK = FL_INPUT_SHOW + 1 };

/* By fl_input_type. The keys are those besides at_ms, type and version. */
static const struct {
    const char *name, *keys;
} types[] = {
    [FL_INPUT_MOUSE_MOVE] = {"mousemove", PLACE},
    [FL_INPUT_MOUSE_DOWN] = {"mousedown", "button " PLACE},
    [FL_INPUT_MOUSE_UP] = {"mouseup", "button " PLACE},
    [FL_INPUT_WHEEL] = {"wheel", "deltaX deltaY " PLACE},
    [FL_INPUT_KEY_DOWN] = {"keydown", KEY},
    [FL_INPUT_KEY_UP] = {"keyup", KEY},
    [FL_INPUT_RESIZE] = {"resize", "width height scale"},
    [FL_INPUT_HIDE] = {"hide", ""},
    [FL_INPUT_SHOW] = {"show", ""},
    [CLICK] = {"click", "button " PLACE},
};

#define FAR 1e7       /* pixels */
#define LATEST 3.0e10 /* milliseconds: about a year */
#define MEMBER(name) offsetof(fl_input, name)

/* The keys that stand for one member of an input. */
static const struct field {
    const char *key;
    enum { NUMBER, WHOLE, FLAG, NAME } kind;
    size_t offset;
    double least, most;
} fields[] = {
    {"x", NUMBER, MEMBER(x), -FAR, FAR},
    {"y", NUMBER, MEMBER(y), -FAR, FAR},
    {"button", WHOLE, MEMBER(button), 0, 4},
    {"deltaX", NUMBER, MEMBER(delta_x), -FAR, FAR},
    {"deltaY", NUMBER, MEMBER(delta_y), -FAR, FAR},
    {"key", NAME, MEMBER(key), 1, sizeof((fl_input){0}.key) - 1},
    {"code", NAME, MEMBER(code), 1, sizeof((fl_input){0}.code) - 1},
    {"repeat", FLAG, .offset = MEMBER(repeat)},
    {"shiftKey", FLAG, .offset = MEMBER(shift)},
    {"ctrlKey", FLAG, .offset = MEMBER(control)},
    {"altKey", FLAG, .offset = MEMBER(alt)},
    {"metaKey", FLAG, .offset = MEMBER(meta)},
    {"width", NUMBER, MEMBER(viewport.width), 1, FL_MAX_VIEWPORT_PIXELS},
    {"height", NUMBER, MEMBER(viewport.height), 1, FL_MAX_VIEWPORT_PIXELS},
    {"scale", NUMBER, MEMBER(viewport.scale), 0.1, 16},
};

/* Reading. Each function that gives false has said why. */

typedef struct {
    input_file *file;
    const char *name;
    int line;
    json_t *object; /* of that line */
    fl_time last_time;
    float scale;
    fl_loop *loop; /* with an empty page, on which selectors are tried */
    fl_document *document;
} reader;

G_GNUC_PRINTF(2, 3) static bool refuse(const reader *r, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    say("%s:%d: %s", r->name, r->line, cause);
    return false;
}

static bool has(const reader *r, const char *key) {
    return json_object_get(r->object, key);
}

static bool read_number(const reader *r, const struct field *field, double *number) {
    const json_t *value = json_object_get(r->object, field->key);
    *number = json_number_value(value);
    return (json_is_number(value) && *number >= field->least && *number <= field->most &&
            (field->kind != WHOLE || *number == floor(*number))) ||
           refuse(r, "\"%s\" must be a %snumber from %.15g to %.15g", field->key,
                  field->kind == WHOLE ? "whole " : "", field->least, field->most);
}

static bool read_field(const reader *r, const struct field *field, fl_input *input) {
    const json_t *value = json_object_get(r->object, field->key);
    void *member = (char *)input + field->offset;
    if (field->kind == FLAG) {
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value) || refuse(r, "\"%s\" must be true or false", field->key);
    }
    if (field->kind == NAME) {
        size_t room = (size_t)field->most + 1;
        return (json_string_length(value) && g_strlcpy(member, json_string_value(value), room) < room) ||
               refuse(r, "\"%s\" must be a string of 1 to %g bytes, as in a KeyboardEvent", field->key,
                      field->most);
    }
    double number;
    if (!read_number(r, field, &number))
        return false;
    if (field->kind == WHOLE)
        *(int *)member = (int)number;
    else
        *(float *)member = (float)number;
    return true;
}

static bool check_version(const reader *r) {
    const json_t *version = json_object_get(r->object, "version");
    if (json_number_value(version) > INPUT_FILE_VERSION)
        return refuse(r, "this file has version %g of the format, and this frameloop reads up to version %d",
                      json_number_value(version), INPUT_FILE_VERSION);
    return !version ||
           read_number(r, &(struct field){"version", WHOLE, .least = 1, .most = INPUT_FILE_VERSION},
                       &(double){0});
}

static bool read_type(const reader *r, size_t *type) {
    const char *name = json_string_value(json_object_get(r->object, "type"));
    for (*type = 0; *type < FL_COUNT_OF(types); ++*type)
        if (g_strcmp0(name, types[*type].name) == 0)
            return true;
    g_autoptr(GString) known = g_string_new(NULL);
    for (size_t i = 0; i < FL_COUNT_OF(types); i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", types[i].name);
    return name ? refuse(r, "unknown type \"%.80s\"; the types are %s", name, known->str)
                : refuse(r, "\"type\" must be one of %s", known->str);
}

static bool read_time(reader *r, fl_input *input) {
    double ms;
    if (!read_number(r, &(struct field){"at_ms", NUMBER, .most = LATEST}, &ms))
        return false;
    input->time = llround(ms * 1e6);
    if (input->time < r->last_time)
        return refuse(r, "\"at_ms\" goes back from %.15g to %.15g; lines must be in time order",
                      fl_to_ms(r->last_time), ms);
    r->last_time = input->time;
    return true;
}

static void *keep(const reader *r, void *allocated) {
    g_ptr_array_add(r->file->owned, allocated);
    return allocated;
}

static bool read_target(const reader *r, fl_input *input) {
    const char *selector = json_string_value(json_object_get(r->object, "target"));
    if (!selector)
        return refuse(r, "\"target\" must be a string that holds a CSS selector");
    fl_query_result found = {0};
    fl_status status = fl_node_query(fl_document_node(r->document), selector, FL_QUERY_FIRST, &found);
    free(found.items);
    if (status != FL_OK)
        return refuse(r, "the target \"%.200s\" is not a valid or supported selector", selector);
    fl_input_target target = {keep(r, g_strdup(selector)), r->name, r->line};
    input->target = keep(r, g_memdup2(&target, sizeof target));
    return true;
}

/* What no single key tells. */
static bool check_whole(reader *r, size_t type, fl_input *input) {
    const char *name = types[type].name, *keys = types[type].keys;
    if (has(r, "x") != has(r, "y") || (has(r, "x") && input->target))
        return refuse(r, "give either \"target\", or both \"x\" and \"y\"");
    input->is_at_mouse = fl_has_token(keys, "x") && !has(r, "x") && !input->target;
    if (input->is_at_mouse && (type == CLICK || type == FL_INPUT_MOUSE_MOVE))
        return refuse(r, "%s needs \"target\", or \"x\" and \"y\"", name);
    if (fl_has_token(keys, "key") && !has(r, "key"))
        return refuse(r, "%s needs \"key\"", name);
    if (type == FL_INPUT_WHEEL && !has(r, "deltaX") && !has(r, "deltaY"))
        return refuse(r, "wheel needs \"deltaY\" or \"deltaX\"");
    if (type == FL_INPUT_RESIZE && !(has(r, "width") && has(r, "height")))
        return refuse(r, "resize needs \"width\" and \"height\"");
    r->scale = has(r, "scale") ? input->viewport.scale : r->scale;
    return fmaxf(input->viewport.width, input->viewport.height) * r->scale <= FL_MAX_VIEWPORT_PIXELS ||
           refuse(r, "the size times the scale may be at most %d pixels on a side", FL_MAX_VIEWPORT_PIXELS);
}

static bool read_object(reader *r) {
    size_t type;
    fl_input input = {0};
    if (!json_is_object(r->object))
        return refuse(r, "each line must be one JSON object, such as {\"at_ms\": 500, \"type\": \"click\", "
                         "\"target\": \"#add\"}");
    if (!check_version(r) || !read_type(r, &type))
        return false;
    for (void *at = json_object_iter(r->object); at; at = json_object_iter_next(r->object, at)) {
        const char *key = json_object_iter_key(at);
        if (!fl_has_token("at_ms type version", key) && !fl_has_token(types[type].keys, key))
            return refuse(r, "%s has no key \"%.80s\"; its keys are at_ms type %s", types[type].name, key,
                          types[type].keys);
    }
    for (size_t i = 0; i < FL_COUNT_OF(fields); i++)
        if (has(r, fields[i].key) && !read_field(r, &fields[i], &input))
            return false;
    if (!read_time(r, &input) || (has(r, "target") && !read_target(r, &input)) ||
        !check_whole(r, type, &input))
        return false;
    input.type = type == CLICK ? FL_INPUT_MOUSE_DOWN : (fl_input_type)type;
    input_file_add(&input, r->file);
    if (type == CLICK) { /* released where it was pressed, even if the target has moved away */
        input.type = FL_INPUT_MOUSE_UP;
        input.target = NULL;
        input.is_at_mouse = true;
        input_file_add(&input, r->file);
    }
    return true;
}

static bool read_lines(reader *r, const char *text) {
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        r->line++;
        length = strcspn(text, "\n");
        if (strspn(text, " \t\r") == length)
            continue;
        json_error_t error;
        r->object = json_loadb(text, length,
                               JSON_REJECT_DUPLICATES | JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &error);
        bool is_read =
            r->object ? read_object(r) : refuse(r, "not JSON at column %d: %s", error.column, error.text);
        json_decref(r->object);
        if (!is_read)
            return false;
    }
    return true;
}

static void start_empty(input_file *file) {
    *file = (input_file){g_array_new(false, false, sizeof(fl_input)), g_ptr_array_new_with_free_func(g_free),
                         false};
}

bool input_file_read(input_file *file, const char *path, float scale) {
    start_empty(file);
    reader r = {file, .scale = scale};
    fl_file source;
    bool is_read = fl_file_read_named(path, &source) && fl_file_decode(&source);
    if (is_read) {
        r.name = keep(&r, g_strdup(source.name));
        is_read = exit_code_for(fl_loop_create(NULL, &r.loop)) == EXIT_FINISHED &&
                  exit_code_for(fl_document_create(r.loop, NULL, &r.document)) == EXIT_FINISHED &&
                  read_lines(&r, source.bytes);
    } else {
        say("%s", source.problem);
        file->is_too_large = source.error_number == EFBIG || source.error_number == ENOMEM;
    }
    fl_document_destroy(r.document);
    fl_loop_destroy(r.loop);
    fl_file_release(&source);
    return is_read;
}

const fl_viewport *input_file_start(const input_file *file) {
    const fl_input *first =
        file->inputs && file->inputs->len ? &g_array_index(file->inputs, fl_input, 0) : NULL;
    return first && first->type == FL_INPUT_RESIZE && first->time == 0 ? &first->viewport : NULL;
}

input_file input_file_share(const input_file *file) {
    return file->inputs ? (input_file){g_array_ref(file->inputs), g_ptr_array_ref(file->owned), false}
                        : *file;
}

void input_file_release(input_file *file) {
    g_clear_pointer(&file->inputs, g_array_unref);
    g_clear_pointer(&file->owned, g_ptr_array_unref);
}

/* Writing. */

void input_file_begin(input_file *file, fl_viewport viewport) {
    start_empty(file);
    input_file_add(&(fl_input){FL_INPUT_RESIZE, .viewport = viewport}, file);
}

void input_file_add(const fl_input *input, void *file) {
    g_array_append_vals(((input_file *)file)->inputs, input, 1);
}

/* NULL for what need not be written. */
static json_t *value_of(const struct field *field, const fl_input *input) {
    const void *member = (const char *)input + field->offset;
    if (field->kind == FLAG)
        return *(const bool *)member ? json_true() : NULL;
    if (field->kind == NAME)
        return *(const char *)member ? json_words(member) : NULL;
    if (field->kind == WHOLE)
        return *(const int *)member ? json_integer(*(const int *)member) : NULL;
    if (fl_has_token("x y", field->key) && (input->target || input->is_at_mouse))
        return NULL;
    /* Nine digits give the same float back. */
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(digits, sizeof digits, "%.9g", CLAMP(*(const float *)member, field->least, field->most));
    return json_plain_number(g_ascii_strtod(digits, NULL));
}

static json_t *object_of(const fl_input *input) {
    json_t *object =
        json_pack("{so ss ss*}", "at_ms", json_plain_number(fl_to_ms(input->time)), "type",
                  types[input->type].name, "target", input->target ? input->target->selector : NULL);
    for (size_t i = 0; i < FL_COUNT_OF(fields); i++) {
        json_t *value =
            fl_has_token(types[input->type].keys, fields[i].key) ? value_of(&fields[i], input) : NULL;
        if (value)
            json_object_set_new(object, fields[i].key, value);
    }
    return object;
}

bool input_file_write(const input_file *file, const char *path) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < file->inputs->len; i++) {
        json_t *object = object_of(&g_array_index(file->inputs, fl_input, i));
        if (i == 0)
            json_object_set_new(object, "version", json_integer(INPUT_FILE_VERSION));
        bool is_whole = json_write(text, object, JSON_REAL_PRECISION(15));
        json_decref(object);
        if (!is_whole)
            return exit_code_for(FL_ERROR_MEMORY) == EXIT_FINISHED;
        g_string_append_c(text, '\n');
    }
    return output_write(path, text->str, text->len);
}
