#include "runtime/module_map.h"

typedef struct {
    fl_js_object object;
    GHashTable *by_name;
    GPtrArray *all;
    uint64_t visits;
} module_map;

static void mark_map(JSRuntime *runtime, void *self, JS_MarkFunc *mark) {
    const GPtrArray *all = ((module_map *)self)->all;
    for (size_t i = 0; all && i < all->len; i++)
        JS_MarkValue(runtime, ((fl_js_module *)all->pdata[i])->value, mark);
}

static void release_map(JSRuntime *runtime, void *self) {
    module_map *map = self;
    for (size_t i = 0; map->all && i < map->all->len; i++) {
        g_autofree fl_js_module *module = map->all->pdata[i];
        JS_FreeValueRT(runtime, module->value);
        g_ptr_array_unref(module->imports);
        g_free(module->name);
        g_free(module->address);
        g_free(module->suffix);
    }
    g_clear_pointer(&map->all, g_ptr_array_unref);
    g_clear_pointer(&map->by_name, g_hash_table_unref);
}

static const fl_js_interface map_interface = {
    .name = "ModuleMap", .size = sizeof(module_map), .mark = mark_map, .finalize = release_map};

static module_map *map_of(JSContext *ctx) {
    module_map *map = fl_js_singleton(ctx, &map_interface);
    if (map && !map->all) {
        map->all = g_ptr_array_new();
        map->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    }
    return map;
}

fl_js_module *fl_js_module_find(JSContext *ctx, const char *name) {
    const module_map *map = map_of(ctx);
    return map ? g_hash_table_lookup(map->by_name, name) : NULL;
}

fl_js_module *fl_js_module_add(JSContext *ctx, const char *name, const char *address, const char *suffix) {
    module_map *map = map_of(ctx);
    fl_js_module *module = fl_js_module_find(ctx, name);
    if (!map || module)
        return module;
    module = g_new(fl_js_module, 1);
    *module = (fl_js_module){g_strdup(name), g_strdup(address), g_strdup(suffix), .value = JS_UNDEFINED,
                             .imports = g_ptr_array_new()};
    g_hash_table_insert(map->by_name, module->name, module);
    g_ptr_array_add(map->all, module);
    return module;
}

static void visit(fl_js_module *module, uint64_t number, fl_js_module_survey *survey) {
    if (module->visit == number)
        return;
    module->visit = number;
    survey->arrival = fl_later(survey->arrival, module->arrival);
    if (module->failed && !survey->failure)
        survey->failure = module;
    for (size_t i = 0; i < module->imports->len; i++)
        visit(module->imports->pdata[i], number, survey);
}

fl_js_module_survey fl_js_survey_module(JSContext *ctx, fl_js_module *module) {
    fl_js_module_survey survey = {0};
    module_map *map = map_of(ctx);
    if (map)
        visit(module, ++map->visits, &survey);
    return survey;
}
