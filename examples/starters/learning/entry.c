/* A learner that has yet to learn: it ends its training at once and acts at random.
 * Each turn has "observation" and, under "last", what the previous move earned. */
#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long number(const char *line, const char *key) { return atol(strstr(line, key) + strlen(key)); }

int main(void)
{
    char *line = NULL;
    size_t size = 0;
    long actions = 1;
    while (getline(&line, &size, stdin) > 0) {
        if (strstr(line, "\"type\":\"init\"")) {
            srand((unsigned)number(line, "\"seed\":"));
            actions = number(line, "\"actions\":");
        } else if (strstr(line, "\"type\":\"turn\"")) {
            /* stdout is for replies alone; stderr goes to your log. */
            printf("{\"move\":%ld,\"finished\":true}\n", rand() % actions);
            fflush(stdout);
        }
    }
    return 0;
}
