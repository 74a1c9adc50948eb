/*
 * Evolved by genetic programming on the assisted track:
 *   tiltyard train forage --method assisted --seed 1 --evaluations 40504 --out DIR
 *
 * It scores each cell that it may enter and jumps to the best. The evolved terms of the score:
 *     -0.281 (distance height (choose wanted 0 174 81.3))
 *      -15.1 visits
 *       0.28 (hold (distance height (choose wanted 0 174 81)) (near dx x visits))
 *      -1.55 (add (previous region) visits)
 *       0.21 (near (choose grain 720 dx last) 0.367 0.857)
 *       1.37 (near height (choose wanted 0 174 78.9) 24)
 *     0.0414 region
 *       1.59 onward
 *      -15.1 visits
 *     -0.102 crowd
 */

static float most(float a, float b) { return a < b ? b : a; }
static float distance(float a, float b) { return a < b ? b - a : a - b; }
static float choose(float a, float b, float c, float d) { return a > b ? c : d; }
static float limit(float a) { return a > 1e+6f ? 1e+6f : a < -1e+6f ? -1e+6f : a; }
static float times(float a, float b) { return limit(a * b); }
static int wrap(float a) { return (int)((unsigned long)(long)a % 256); }

int Next_Move(int *grid, int grain, int game, int last, int time)
{
    static float r0, r1, r2, r3, r4, r5, r6;
    static float table0[256][256];
    static float table1[256][256];
    static float table2[256][256];
    /* Designed: 1 for game or 0 for grain; it changes when one leads by 8 + time / 25. */
    float wanted = choose(distance(grain, game) - (times(time, 0.04f) + 8.0f), 0.0f, choose(grain - game, 0.0f, 1.0f, 0.0f), r0);
    /* What the best cell so far would leave in memory. */
    float next0 = 0, next1 = 0, next2 = 0, next3 = 0, next4 = 0, next5 = 0, next6 = 0;
    float row0 = 0, column0 = 0, amount0 = 0;
    float row1 = 0, column1 = 0, amount1 = 0;
    float row2 = 0, column2 = 0, amount2 = 0;
    float top = 0;
    int cell, best = 12;

    for (cell = 0; cell < 25; cell++) {
        float height = (float)grid[cell];
        float dy = (float)(cell / 5 - 2);
        /* Designed: how far south of the start the cell is. */
        float y = limit(r1 + dy);
        float dx = (float)(cell % 5 - 2);
        /* Designed: how far east of the start the cell is. */
        float x = limit(r2 + dx);
        /* Designed: visits to the cell. */
        float visits = table0[wrap(y)][wrap(x)];
        float v32 = times(-15.1f, visits);
        float v41 = choose(distance(height, choose(wanted, 0.0f, 174.0f, 81.0f)), 0.0f, most(visits - distance(dx, x), 0.0f), r3);
        float v45 = y + 256.0f;
        float v47 = times(v45, 0.0625f);
        float v48 = x + 256.0f;
        float v49 = times(v48, 0.0625f);
        /* Designed: visits to the cell's 16 x 16 square. */
        float region = table1[wrap(v47)][wrap(v49)];
        float v61 = 0.857f - distance(choose(grain, 720.0f, dx, last), 0.367f);
        float v69 = 24.0f - distance(height, choose(wanted, 0.0f, 174.0f, 78.9f));
        /* Designed: how well the jump continues the last one. */
        float onward = times(dx, r5) + times(dy, r6);
        float v83 = times(v45, 0.25f);
        float v84 = times(v48, 0.25f);
        /* Designed: visits to the cell's 4 x 4 square. */
        float crowd = table2[wrap(v83)][wrap(v84)];
        float score;
        if (cell == 12 || grid[cell] < 0) continue;
        score = times(-0.281f, distance(height, choose(wanted, 0.0f, 174.0f, 81.3f)));
        score += v32;
        score += times(0.28f, v41);
        score += times(-1.55f, r4 + visits);
        score += times(0.21f, most(v61, 0.0f));
        score += times(1.37f, most(v69, 0.0f));
        score += times(0.0414f, region);
        score += times(1.59f, onward);
        score += v32;
        score += times(-0.102f, crowd);
        if (best == 12 || score > top) {
            best = cell;
            top = score;
            next0 = wanted;
            next1 = y;
            next2 = x;
            next3 = v41;
            next4 = region;
            next5 = dx;
            next6 = dy;
            row0 = y;
            column0 = x;
            amount0 = 1.0f;
            row1 = v47;
            column1 = v49;
            amount1 = 1.0f;
            row2 = v83;
            column2 = v84;
            amount2 = 1.0f;
        }
    }
    if (best != 12) {
        r0 = next0;
        r1 = next1;
        r2 = next2;
        r3 = next3;
        r4 = next4;
        r5 = next5;
        r6 = next6;
        table0[wrap(row0)][wrap(column0)] = limit(table0[wrap(row0)][wrap(column0)] + amount0);
        table1[wrap(row1)][wrap(column1)] = limit(table1[wrap(row1)][wrap(column1)] + amount1);
        table2[wrap(row2)][wrap(column2)] = limit(table2[wrap(row2)][wrap(column2)] + amount2);
    }
    return best;
}
