/*
 * Evolved by genetic programming on the primitive track:
 *   tiltyard train forage --method primitive --seed 2 --evaluations 100488 --out DIR
 *
 * It scores each cell that it may enter and jumps to the best. The evolved terms of the score:
 *      -3.61 (memory height (distance (total dy) height) 149)
 *     -0.257 (distance
 *              height
 *              (choose time (add dx 7.38) (previous (choose grain game 183 108)) 44.2))
 *     -0.469 (near height 130 47.6)
 *      -0.51 (memory
 *              (total (choose here last dx 0.77))
 *              (near (previous (total height)) 0.558 dy)
 *              0.372)
 *     0.0449 (distance dy 0.403)
 */

static float most(float a, float b) { return a < b ? b : a; }
static float distance(float a, float b) { return a < b ? b - a : a - b; }
static float choose(float a, float b, float c, float d) { return a > b ? c : d; }
static float limit(float a) { return a > 1e+6f ? 1e+6f : a < -1e+6f ? -1e+6f : a; }
static float times(float a, float b) { return limit(a * b); }
static int wrap(float a) { return (int)((unsigned long)(long)a % 256); }

int Next_Move(int *grid, int grain, int game, int last, int time)
{
    static float r0, r1, r2, r3, r4;
    static float table0[256][256];
    static float table1[256][256];
    float here = (float)grid[12];
    /* What the best cell so far would leave in memory. */
    float next0 = 0, next1 = 0, next2 = 0, next3 = 0, next4 = 0;
    float row0 = 0, column0 = 0, amount0 = 0;
    float row1 = 0, column1 = 0, amount1 = 0;
    float top = 0;
    int cell, best = 12;

    for (cell = 0; cell < 25; cell++) {
        float height = (float)grid[cell];
        float dy = (float)(cell / 5 - 2);
        float v5 = limit(r0 + dy);
        float v6 = distance(v5, height);
        float dx = (float)(cell % 5 - 2);
        float v40 = limit(r2 + choose(here, last, dx, 0.77f));
        float v43 = limit(r3 + height);
        float v48 = most(dy - distance(r4, 0.558f), 0.0f);
        float score;
        if (cell == 12 || grid[cell] < 0) continue;
        score = times(-3.61f, table0[wrap(height)][wrap(v6)]);
        score += times(-0.257f, distance(height, choose(time, dx + 7.38f, r1, 44.2f)));
        score += times(-0.469f, most(47.6f - distance(height, 130.0f), 0.0f));
        score += times(-0.51f, table1[wrap(v40)][wrap(v48)]);
        score += times(0.0449f, distance(dy, 0.403f));
        if (best == 12 || score > top) {
            best = cell;
            top = score;
            next0 = v5;
            next1 = choose(grain, game, 183.0f, 108.0f);
            next2 = v40;
            next3 = v43;
            next4 = v43;
            row0 = height;
            column0 = v6;
            amount0 = 149.0f;
            row1 = v40;
            column1 = v48;
            amount1 = 0.372f;
        }
    }
    if (best != 12) {
        r0 = next0;
        r1 = next1;
        r2 = next2;
        r3 = next3;
        r4 = next4;
        table0[wrap(row0)][wrap(column0)] = limit(table0[wrap(row0)][wrap(column0)] + amount0);
        table1[wrap(row1)][wrap(column1)] = limit(table1[wrap(row1)][wrap(column1)] + amount1);
    }
    return best;
}
