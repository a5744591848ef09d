// Releasing what the library hands over. A program may be linked to another heap than ours.
#include <limn/program.h>

#include <stdlib.h>

void limn_free(void *memory) { free(memory); }
