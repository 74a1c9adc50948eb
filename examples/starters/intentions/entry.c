/* A scheduler that takes the first legal move, which belongs to the oldest intention.
 * The first line, init, has the forest; add a JSON library to read it. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        if (!strstr(line, "\"type\":\"turn\"")) continue;
        /* stdout is for replies alone; stderr goes to your log. */
        printf("{\"move\":%d}\n", atoi(strstr(line, "\"move\":") + strlen("\"move\":")));
        fflush(stdout);
    }
    return 0;
}
