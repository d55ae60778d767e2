/* Media query lists, and their rendering step.
 * https://drafts.csswg.org/cssom-view/#evaluate-media-queries-and-report-changes */
#include "css/conditions.h"
#include "css/styler.h"

struct fl_media_list {
    GList link;
    fl_target target;
    fl_document *document;
    char *media;
    bool reported; /* what it was at the last rendering step */
    bool is_firing, is_destroyed;
};

static bool matches_now(const fl_media_list *list) {
    return fl_media_matches(fl_span_of(list->media), list->document->viewport, NULL, NULL);
}

fl_media_list *fl_media_list_create(fl_document *document, const char *query) {
    GString *media = g_string_new(NULL);
    fl_media_list *list = g_new0(fl_media_list, 1);
    list->reported = fl_media_matches(fl_span_of(query), document->viewport,
                                      &(fl_css_source){.document = document}, media);
    list->link.data = list;
    list->document = document;
    list->media = g_string_free(media, false);
    g_queue_push_tail_link(&document->styler->media_lists, &list->link);
    return list;
}

void fl_media_list_destroy(fl_media_list *list) {
    if (!list)
        return;
    list->is_destroyed = true;
    if (list->is_firing)
        return;
    g_queue_unlink(&list->document->styler->media_lists, &list->link);
    fl_target_release(&list->target);
    g_free(list->media);
    g_free(list);
}

fl_media_state fl_media_list_state(const fl_media_list *list) {
    return (fl_media_state){list->media, matches_now(list)};
}

fl_target *fl_media_list_target(fl_media_list *list) {
    return &list->target;
}

static void report(fl_media_list *list) {
    fl_media_state state = fl_media_list_state(list);
    if (state.matches == list->reported)
        return;
    list->reported = state.matches;
    list->is_firing = true;
    fl_dom_event event = {.type = "change", .family = FL_MEDIA_EVENT, .detail = &state, .from_loop = true};
    fl_dispatch(list->document->loop, (fl_target *[]){&list->target}, 1, &event);
    list->is_firing = false;
}

void fl_report_media_changes(fl_document *document) {
    for (GList *link = document->styler->media_lists.head; link;) {
        fl_media_list *list = link->data;
        report(list);
        link = link->next;
        if (list->is_destroyed)
            fl_media_list_destroy(list);
    }
}
