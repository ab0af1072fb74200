/* The least that any tool must do to port files in place, for speed.py to compare with.
 *
 *   floor FILE...
 *
 * It reads each file and looks at every identifier once. Where one starts with "cuda", that becomes "hip", and the
 * file is replaced by renaming a new one over it. The result is no port. */
#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void require(int holds, const char* path) {
  if (holds) return;
  perror(path);
  exit(1);
}

/* Returns the new size, which is smaller if anything changed. */
static size_t rename_words(char* text, size_t size) {
  size_t kept = 0;
  int is_in_word = 0;
  for (size_t at = 0; at < size;) {
    if (!is_in_word && text[at] == 'c' && size - at >= 4 && memcmp(text + at, "cuda", 4) == 0) {
      memcpy(text + kept, "hip", 3);
      kept += 3;
      at += 4;
      is_in_word = 1;
    } else {
      is_in_word = isalnum((unsigned char)text[at]) || text[at] == '_';
      text[kept++] = text[at++];
    }
  }
  return kept;
}

static void replace(const char* path, const char* text, size_t size, mode_t mode) {
  char* temporary = malloc(strlen(path) + sizeof ".new");
  require(temporary != NULL, path);
  sprintf(temporary, "%s.new", path);
  int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL, mode);
  require(file >= 0 && write(file, text, size) == (ssize_t)size && close(file) == 0, temporary);
  require(rename(temporary, path) == 0, path);
  free(temporary);
}

int main(int count, char** paths) {
  for (int index = 1; index < count; index++) {
    struct stat status;
    int file = open(paths[index], O_RDONLY);
    require(file >= 0 && fstat(file, &status) == 0, paths[index]);
    size_t size = status.st_size;
    char* text = malloc(size + 1);
    require(text && read(file, text, size) == (ssize_t)size && close(file) == 0, paths[index]);
    size_t kept = rename_words(text, size);
    if (kept < size) replace(paths[index], text, kept, status.st_mode & 0777);
    free(text);
  }
}
