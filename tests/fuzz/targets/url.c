/* URLs, one on each line, with the last valid one as the base. Each must read back as it is written. */
#include "fuzz.h"
#include "web/url_parts.h"

#include <stdlib.h>

static void locate(const fl_files *files, const char *url) {
    char *address = fl_files_locate(files, PAGES "/fuzz.html", url);
    fl_file file;
    if (g_str_has_prefix(address, "data:")) {
        if (fl_files_read(files, address, &file))
            fl_file_decode(&file);
        fl_file_release(&file);
    }
    free(fl_address_name(address));
    free(fl_address_url(address));
    free(fl_address_type(address));
    free(address);
}

void fuzz(const char *text, size_t size) {
    static fl_files *files;
    REQUIRE(files || fl_files_create(PAGES, &files) == FL_OK);
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)size);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    g_autoptr(fl_url) base = NULL;
    for (char **line = lines; *line; line++) {
        locate(files, *line);
        fl_url *url = fl_url_parse(*line, base);
        if (!url)
            continue;
        g_clear_pointer(&base, fl_url_free);
        base = url;
        g_autofree char *written = fl_url_text(url);
        g_autoptr(fl_url) again = fl_url_parse(written, NULL);
        g_autofree char *rewritten = again ? fl_url_text(again) : NULL;
        if (g_strcmp0(written, rewritten) != 0)
            fuzz_fail(written);
    }
}
