/*
 * Evolved by genetic programming on the primitive track:
 *   tiltyard train forage --method primitive --seed 2 --evaluations 250820 --out DIR
 *
 * It scores each cell that it may enter and jumps to the best. The evolved terms of the score:
 *     -0.326 (distance
 *              (choose grain 1700 4.64 height)
 *              (choose time (add 0.386 noise) 94.5 0.638))
 *     -0.312 (near height 115 51.6)
 *      0.254 (total height)
 *     -0.567 (memory (total dx) (total dx) 0.167)
 *     -0.549 (memory (total dy) (total (times dy 0.202)) 0.139)
 *     0.0536 (near height (total last) 0.242)
 *      -17.9 (memory
 *              (total dx)
 *              (least (total dy) height)
 *              (choose
 *                game
 *                638
 *                (choose
 *                  time
 *                  (add height last)
 *                  (total (choose grain 1.07 time 121))
 *                  (choose (distance (least dx (previous height)) last) 0.969 149 400))
 *                65.7))
 *     0.0442 (total height)
 */

static float least(float a, float b) { return b < a ? b : a; }
static float most(float a, float b) { return a < b ? b : a; }
static float distance(float a, float b) { return a < b ? b - a : a - b; }
static float choose(float a, float b, float c, float d) { return a > b ? c : d; }
static float limit(float a) { return a > 1e+6f ? 1e+6f : a < -1e+6f ? -1e+6f : a; }
static float times(float a, float b) { return limit(a * b); }
static int wrap(float a) { return (int)((unsigned long)(long)a % 256); }
/* From 0 to 31. */
static float hash(unsigned long roll, int cell)
{
    return (float)((((roll ^ (cell * 2654435769UL)) * 1597334677UL) & 0xffffffffUL) >> 27);
}

int Next_Move(int *grid, int grain, int game, int last, int time)
{
    static unsigned long roll;
    static float r0, r1, r2, r3, r4, r5, r6;
    static float table0[256][256];
    static float table1[256][256];
    static float table2[256][256];
    float v53 = limit(r4 + last);
    float v69 = limit(r5 + choose(grain, 1.07f, time, 121.0f));
    /* What the best cell so far would leave in memory. */
    float next0 = 0, next1 = 0, next2 = 0, next3 = 0, next4 = 0, next5 = 0, next6 = 0;
    float row0 = 0, column0 = 0, amount0 = 0;
    float row1 = 0, column1 = 0, amount1 = 0;
    float row2 = 0, column2 = 0, amount2 = 0;
    float top = 0;
    int cell, best = 12;

    roll = (roll * 1664525UL + 1013904223UL) & 0xffffffffUL;
    for (cell = 0; cell < 25; cell++) {
        float height = (float)grid[cell];
        float noise = hash(roll, cell);
        float v13 = distance(choose(grain, 1700.0f, 4.64f, height), choose(time, 0.386f + noise, 94.5f, 0.638f));
        float v26 = limit(r0 + height);
        float dx = (float)(cell % 5 - 2);
        float v32 = limit(r1 + dx);
        float dy = (float)(cell / 5 - 2);
        float v40 = limit(r2 + dy);
        float v45 = limit(r3 + times(dy, 0.202f));
        float v60 = least(v40, height);
        float v76 = choose(distance(least(dx, r6), last), 0.969f, 149.0f, 400.0f);
        float v79 = choose(game, 638.0f, choose(time, height + last, v69, v76), 65.7f);
        float score;
        if (cell == 12 || grid[cell] < 0) continue;
        score = times(-0.326f, v13);
        score += times(-0.312f, most(51.6f - distance(height, 115.0f), 0.0f));
        score += times(0.254f, v26);
        score += times(-0.567f, table0[wrap(v32)][wrap(v32)]);
        score += times(-0.549f, table1[wrap(v40)][wrap(v45)]);
        score += times(0.0536f, most(0.242f - distance(height, v53), 0.0f));
        score += times(-17.9f, table2[wrap(v32)][wrap(v60)]);
        score += times(0.0442f, v26);
        if (best == 12 || score > top) {
            best = cell;
            top = score;
            next0 = v26;
            next1 = v32;
            next2 = v40;
            next3 = v45;
            next4 = v53;
            next5 = v69;
            next6 = height;
            row0 = v32;
            column0 = v32;
            amount0 = 0.167f;
            row1 = v40;
            column1 = v45;
            amount1 = 0.139f;
            row2 = v32;
            column2 = v60;
            amount2 = v79;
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
