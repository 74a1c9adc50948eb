/*
 * Evolved by genetic programming on the primitive track:
 *   tiltyard train forage --method primitive --seed 2 --evaluations 360154 --out DIR
 *
 * It scores each cell that it may enter and jumps to the best. The evolved terms of the score:
 *     -0.331 (distance
 *              height
 *              (choose
 *                time
 *                (times (near dy 1.42 height) 0.0903)
 *                126
 *                (choose game 691 0.668 0.263)))
 *      0.255 (total height)
 *     -0.205 (memory (total dx) (total (total height)) 0.543)
 *         -2 (memory (total dx) (most (total dy) (subtract (total dy) height)) (add dx 5.77))
 *     -0.684 (memory (total dy) (total dy) 0.312)
 *     -0.525 (near height 127 47.3)
 *     -0.115 (choose grain 6380 (subtract (add dx (subtract height dy)) noise) height)
 */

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
    static float r0, r1, r2, r3;
    static float table0[256][256];
    static float table1[256][256];
    static float table2[256][256];
    /* What the best cell so far would leave in memory. */
    float next0 = 0, next1 = 0, next2 = 0, next3 = 0;
    float row0 = 0, column0 = 0, amount0 = 0;
    float row1 = 0, column1 = 0, amount1 = 0;
    float row2 = 0, column2 = 0, amount2 = 0;
    float top = 0;
    int cell, best = 12;

    roll = (roll * 1664525UL + 1013904223UL) & 0xffffffffUL;
    for (cell = 0; cell < 25; cell++) {
        float height = (float)grid[cell];
        float dy = (float)(cell / 5 - 2);
        float v17 = choose(time, times(most(height - distance(dy, 1.42f), 0.0f), 0.0903f), 126.0f, choose(game, 691.0f, 0.668f, 0.263f));
        float v23 = limit(r0 + height);
        float dx = (float)(cell % 5 - 2);
        float v29 = limit(r1 + dx);
        float v32 = limit(r2 + v23);
        float v39 = limit(r3 + dy);
        float v41 = most(v39, v39 - height);
        float noise = hash(roll, cell);
        float v64 = choose(grain, 6380.0f, (dx + (height - dy)) - noise, height);
        float score;
        if (cell == 12 || grid[cell] < 0) continue;
        score = times(-0.331f, distance(height, v17));
        score += times(0.255f, v23);
        score += times(-0.205f, table0[wrap(v29)][wrap(v32)]);
        score += times(-2.0f, table1[wrap(v29)][wrap(v41)]);
        score += times(-0.684f, table2[wrap(v39)][wrap(v39)]);
        score += times(-0.525f, most(47.3f - distance(height, 127.0f), 0.0f));
        score += times(-0.115f, v64);
        if (best == 12 || score > top) {
            best = cell;
            top = score;
            next0 = v23;
            next1 = v29;
            next2 = v32;
            next3 = v39;
            row0 = v29;
            column0 = v32;
            amount0 = 0.543f;
            row1 = v29;
            column1 = v41;
            amount1 = dx + 5.77f;
            row2 = v39;
            column2 = v39;
            amount2 = 0.312f;
        }
    }
    if (best != 12) {
        r0 = next0;
        r1 = next1;
        r2 = next2;
        r3 = next3;
        table0[wrap(row0)][wrap(column0)] = limit(table0[wrap(row0)][wrap(column0)] + amount0);
        table1[wrap(row1)][wrap(column1)] = limit(table1[wrap(row1)][wrap(column1)] + amount1);
        table2[wrap(row2)][wrap(column2)] = limit(table2[wrap(row2)][wrap(column2)] + amount2);
    }
    return best;
}
