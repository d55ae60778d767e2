/* What reading a file needs to know of addresses. */
#ifndef FL_FILES_ADDRESS_H
#define FL_FILES_ADDRESS_H

#include "frameloop/files.h"

/* What follows `folder` in `path`; NULL if the path is not in it. */
const char *fl_path_below(const char *path, const char *folder);
/* As fl_files_locate(). */
char *fl_address_resolve(const char *root, const char *base, const char *url);

bool fl_is_data_url(const char *address);
/* What stands before the comma, less the ";base64" that may end it. */
char *fl_data_url_type(const char *url, bool *is_base64);

#endif
