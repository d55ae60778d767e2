/* A story's texts, files and stacks. Each is kept once. */
#include "with_script/story/state.h"

/* A longer line is minified, and its names would tell nothing. */
enum { LONGEST_LINE = 400, LONGEST_TEXT = 200 };

typedef struct {
    story_file file;
    GPtrArray *lines; /* where each starts */
} indexed_file;

static void free_file(void *data) {
    g_ptr_array_unref(((indexed_file *)data)->lines);
    g_free(data);
}

static guint hash_frame(const void *data) {
    const story_frame *frame = data;
    return (g_direct_hash(frame->caller) * 31 + (guint)frame->place.line) * 31 + (guint)frame->place.column;
}

static gboolean is_same_frame(const void *first, const void *second) {
    const story_frame *a = first, *b = second;
    return a->caller == b->caller && a->function == b->function && a->place.file == b->place.file &&
           a->place.line == b->place.line && a->place.column == b->place.column;
}

void story_start_places(story *s) {
    s->texts = g_string_chunk_new(4096);
    s->files = g_ptr_array_new_with_free_func(free_file);
    s->file_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    s->frames = g_hash_table_new_full(hash_frame, is_same_frame, g_free, NULL);
}

void story_release_places(story *s) {
    g_hash_table_unref(s->frames);
    g_hash_table_unref(s->file_by_name);
    g_ptr_array_unref(s->files);
    g_string_chunk_free(s->texts);
}

const char *story_text(story *s, const char *format, ...) {
    char text[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(s->texts, text);
}

void story_add_file(story *s, const char *name, const char *text) {
    if (g_hash_table_contains(s->file_by_name, name))
        return;
    indexed_file *added = g_new(indexed_file, 1);
    *added = (indexed_file){{g_string_chunk_insert(s->texts, name), g_string_chunk_insert(s->texts, text)},
                            g_ptr_array_new()};
    for (const char *line = added->file.text; line; line = strchr(line, '\n'), line = line ? line + 1 : NULL)
        g_ptr_array_add(added->lines, (char *)line);
    g_ptr_array_add(s->files, added);
    g_hash_table_insert(s->file_by_name, (char *)added->file.name, added);
}

story_place story_place_of(const story *s, fl_place place) {
    const story_file *file = place.file ? g_hash_table_lookup(s->file_by_name, place.file) : NULL;
    return file ? (story_place){file, place.line, place.column} : (story_place){0};
}

/* To QuickJS, a module is a function with no name. */
static bool is_top_level(story *s, const story_frame *caller, fl_place place, bool is_callback) {
    if (place.function)
        return strcmp(place.function, "<eval>") == 0;
    const story_step *around = story_innermost(s);
    return !is_callback && around && around->work == FL_WORK_SCRIPT &&
           caller == (around->stack ? around->stack->caller : NULL);
}

static const story_frame *push(story *s, const story_frame *caller, fl_place place, bool is_callback) {
    const char *name = is_top_level(s, caller, place, is_callback) ? "(top level)"
                       : place.function                            ? place.function
                                                                   : "(anonymous)";
    story_frame wanted = {caller, story_text(s, "%s", name), story_place_of(s, place)};
    if (!wanted.place.file)
        return caller;
    story_frame *frame = g_hash_table_lookup(s->frames, &wanted);
    if (!frame)
        g_hash_table_add(s->frames, frame = g_memdup2(&wanted, sizeof wanted));
    return frame;
}

const story_frame *story_push_frame(story *s, const story_frame *caller, fl_place place) {
    return push(s, caller, place, true);
}

const story_frame *story_stack_of(story *s, const fl_event *event) {
    fl_place places[STORY_MOST_FRAMES];
    const story_frame *stack = NULL;
    for (size_t left = fl_event_stack(s->loop, event, places, STORY_MOST_FRAMES); left; left--)
        stack = push(s, stack, places[left - 1], false);
    return stack;
}

static bool is_in_name(char c) {
    return g_ascii_isalnum(c) || c == '_' || c == '$' || c & 0x80;
}

/* The name before the dot, in the line's own words. Of several on one line, it takes the last that starts
 * before the column. */
static const char *find_receiver(story_place place, const char *member, int *length) {
    const GPtrArray *lines = place.file ? ((const indexed_file *)place.file)->lines : NULL;
    if (!lines || place.line < 1 || (guint)place.line > lines->len)
        return NULL;
    const char *line = lines->pdata[place.line - 1], *found = NULL;
    size_t size = strlen(member);
    for (const char *at = line; *at && *at != '\n' && at < line + LONGEST_LINE; at++) {
        if (*at != '.' || strncmp(at + 1, member, size) != 0 || is_in_name(at[1 + size]))
            continue;
        if (found && g_utf8_pointer_to_offset(line, at) >= place.column)
            break;
        for (found = at; found > line && is_in_name(found[-1]);)
            found--;
        *length = (int)(at - found);
    }
    return found && *length ? found : NULL;
}

const char *story_call_label(story *s, fl_host_call_event call, story_place place) {
    if (!call.name)
        return "a host function";
    if (call.kind == FL_HOST_CONSTRUCTOR)
        return story_text(s, "new %s", call.name);
    int length = 0;
    const char *receiver = find_receiver(place, call.name, &length);
    const char *verb = call.kind == FL_HOST_SETTER ? "set " : call.kind == FL_HOST_GETTER ? "get " : "";
    return story_text(s, "%s%.*s%s%s", verb, length, receiver ? receiver : "", receiver ? "." : "",
                      call.name);
}
