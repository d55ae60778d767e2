/* URLs as the web reads them, which is more forgiving than GUri's RFC 3986. https://url.spec.whatwg.org/ */
#ifndef FL_JS_URL_PARTS_H
#define FL_JS_URL_PARTS_H

#include <glib.h>
#include <stdbool.h>

/* All escaped already. The last three strings are NULL where the URL has no such part, and the port is -1. */
typedef struct {
    char *scheme, *user, *password, *path, *host, *query, *fragment;
    int port;
} fl_url;

/* `base` may be NULL. NULL if the text is no URL. */
fl_url *fl_url_parse(const char *text, const fl_url *base);
void fl_url_free(fl_url *url);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(fl_url, fl_url_free)

/* Release these two with g_free(). */
char *fl_url_text(const fl_url *url);
/* Escapes the characters in `also`, and those that are not printable ASCII. NULL for NULL. */
char *fl_url_escape(const char *text, const char *also);
#define FL_URL_USER_ESCAPES " \"#<>?^`{}/:;=@[\\]|"

/* One of those that the standard calls special. */
bool fl_url_is_web_scheme(const char *scheme);
/* As that of a data: URL, which has no folders. */
bool fl_url_has_opaque_path(const fl_url *url);

#endif
