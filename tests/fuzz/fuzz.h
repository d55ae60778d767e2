/* What the fuzz targets share. docs/testing.md says how to run them. */
#ifndef FL_FUZZ_H
#define FL_FUZZ_H

#include <frameloop/loop.h>
#include <frameloop/page.h>
#include <frameloop/script.h>

#include <glib.h>

/* Each target is this function. A NUL follows the text, which may also hold some. */
void fuzz(const char *text, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts, in every kind of build, if the answer is wrong. */
#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition))
_Noreturn void fuzz_fail(const char *what);

/* A small page on the virtual clock, which may read tests/cases/pages. */
typedef struct {
    fl_loop *loop;
    fl_document *document;
    fl_files *files;
} fuzz_page;

/* `options` may be NULL. */
fuzz_page fuzz_open(const fl_loop_options *options);
/* The same, with a body that has most kinds of box and control. */
fuzz_page fuzz_open_filled(void);
/* Runs for that long at most, and rasters each frame. */
void fuzz_play(fuzz_page *page, fl_time duration);
/* The same for an HTML file with scripts. A line that they log and that starts with "wrong" aborts. */
void fuzz_play_scripts(fuzz_page *page, const char *html, fl_time duration);
void fuzz_close(fuzz_page *page);

/* The file that the page takes itself for. It points at `html`. */
fl_file fuzz_page_file(const char *html);
/* The CSS of a text that is a page with a <style>, and else the whole text. Release it with g_free(). */
char *fuzz_sheet_of(const char *text);

/* Plays stage.html, followed by a statement for each line of the bytes, which that rule of grammar.txt
 * makes. With FUZZ_SHOW in the environment, it first prints the page. */
void fuzz_play_program(fuzz_page *page, const char *rule, const char *bytes, size_t size);

#endif
