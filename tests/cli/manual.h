/* Follows a page of the manual as a reader would, in the working folder. It heeds these blocks:
 *
 *   ```js NAME      a block with a name is saved as that file
 *   ```diff NAME    changes the file
 *   ```sh           every command must succeed
 *   ```console      the commands, after "$ ", must print the other lines, where "…" stands for any
 */
#ifndef FL_TEST_MANUAL_H
#define FL_TEST_MANUAL_H

/* Gives how many blocks of commands it ran. */
int follow_page(const char *path);

#endif
