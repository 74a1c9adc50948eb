/*
 * Evolved by genetic programming on the assisted track:
 *   tiltyard train forage --method assisted --seed 1 --evaluations 8896 --out DIR
 *
 * It scores each cell that it may enter and jumps to the best. The evolved terms of the score:
 *       0.28 visits
 *     0.0546 onward
 *      -20.6 visits
 *      0.275 visits
 *      0.374 (near height (choose wanted 0 174 81) 24)
 */

static float most(float a, float b) { return a < b ? b : a; }
static float distance(float a, float b) { return a < b ? b - a : a - b; }
static float choose(float a, float b, float c, float d) { return a > b ? c : d; }
static float limit(float a) { return a > 1000000.0f ? 1000000.0f : a < -1000000.0f ? -1000000.0f : a; }
static float times(float a, float b) { return limit(a * b); }
static int wrap(float a) { return (int)((unsigned long)(long)a % 256); }

int Next_Move(int *grid, int grain, int game, int last, int time)
{
    static float r0, r1, r2, r3, r4;
    static float table0[256][256];
    /* Designed: 1 for game or 0 for grain; it changes when one leads by 8 + time / 25. */
    float wanted = choose(distance(grain, game) - (times(time, 0.04f) + 8.0f), 0.0f, choose(grain - game, 0.0f, 1.0f, 0.0f), r4);
    float next0 = 0;
    float next1 = 0;
    float next2 = 0;
    float next3 = 0;
    float next4 = 0;
    float row0 = 0;
    float column0 = 0;
    float amount0 = 0;
    float top = 0;
    int cell, best = 12;

    for (cell = 0; cell < 25; cell++) {
        float dy = (float)(cell / 5 - 2);
        /* Designed: how far south of the start the cell is. */
        float y = limit(r0 + dy);
        float dx = (float)(cell % 5 - 2);
        /* Designed: how far east of the start the cell is. */
        float x = limit(r1 + dx);
        /* Designed: visits to the cell. */
        float visits = table0[wrap(y)][wrap(x)];
        /* Designed: how well the jump continues the last one. */
        float onward = times(dx, r2) + times(dy, r3);
        float height = (float)grid[cell];
        float v44 = 24.0f - distance(height, choose(wanted, 0.0f, 174.0f, 81.0f));
        float score;
        if (cell == 12 || grid[cell] < 0) continue;
        score = times(0.28f, visits);
        score += times(0.0546f, onward);
        score += times(-20.6f, visits);
        score += times(0.275f, visits);
        score += times(0.374f, most(v44, 0.0f));
        if (best == 12 || score > top) {
            best = cell;
            top = score;
            next0 = y;
            next1 = x;
            next2 = dx;
            next3 = dy;
            next4 = wanted;
            row0 = y;
            column0 = x;
            amount0 = 1.0f;
        }
    }
    if (best != 12) {
        r0 = next0;
        r1 = next1;
        r2 = next2;
        r3 = next3;
        r4 = next4;
        table0[wrap(row0)][wrap(column0)] = limit(table0[wrap(row0)][wrap(column0)] + amount0);
    }
    return best;
}
