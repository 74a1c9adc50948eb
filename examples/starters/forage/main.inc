/* Speaks the protocol for Next_Move. Only the Dockerfile uses it: entry.c is an entry by itself. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int Next_Move(int *grid, int grain, int game, int last, int time);

static char line[1024];

static char *after(const char *key) { return strstr(line, key) + strlen(key); }

int main(void)
{
    while (fgets(line, sizeof line, stdin)) {
        int grid[25], cell;
        char *at;
        if (!strstr(line, "\"type\":\"turn\"")) continue;
        for (cell = 0, at = after("\"grid\":"); cell < 25; cell++) grid[cell] = (int)strtol(at + 1, &at, 10);
        printf("{\"move\":%d}\n", Next_Move(grid, atoi(after("\"grain\":")), atoi(after("\"game\":")),
                                            atoi(after("\"last\":")), atoi(after("\"time\":"))));
        fflush(stdout);
    }
    return 0;
}
