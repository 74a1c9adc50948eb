/*
 * Evolved by genetic programming on the primitive track:
 *   tiltyard train forage --method primitive --seed 1 --evaluations 12872 --out DIR
 *
 * It scores each cell that it may enter and jumps to the best. The evolved terms of the score:
 *      -4.38 (hold 0.633 height)
 *       6.98 (add noise 7.14)
 *       -2.1 (memory height 216 (memory 5.76 (choose last 1.46 dx 6.72) 0.245))
 *      -6.88 (memory noise (total (choose here 4.85 16.1 8.75)) 0.465)
 */

static float choose(float a, float b, float c, float d) { return a > b ? c : d; }
static float limit(float a) { return a > 1000000.0f ? 1000000.0f : a < -1000000.0f ? -1000000.0f : a; }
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
    static float r0, r1;
    static float table0[256][256];
    static float table1[256][256];
    static float table2[256][256];
    float here = (float)grid[12];
    float v32 = limit(r1 + choose(here, 4.85f, 16.1f, 8.75f));
    float next0 = 0;
    float next1 = 0;
    float row0 = 0;
    float column0 = 0;
    float amount0 = 0;
    float row1 = 0;
    float column1 = 0;
    float amount1 = 0;
    float row2 = 0;
    float column2 = 0;
    float amount2 = 0;
    float top = 0;
    int cell, best = 12;

    roll = (roll * 1664525UL + 1013904223UL) & 0xffffffffUL;
    for (cell = 0; cell < 25; cell++) {
        float height = (float)grid[cell];
        float v5 = choose(0.633f, 0.0f, height, r0);
        float noise = hash(roll, cell);
        float dx = (float)(cell % 5 - 2);
        float v19 = choose(last, 1.46f, dx, 6.72f);
        float score;
        if (cell == 12 || grid[cell] < 0) continue;
        score = times(-4.38f, v5);
        score += times(6.98f, noise + 7.14f);
        score += times(-2.1f, table1[wrap(height)][wrap(216.0f)]);
        score += times(-6.88f, table2[wrap(noise)][wrap(v32)]);
        if (best == 12 || score > top) {
            best = cell;
            top = score;
            next0 = v5;
            next1 = v32;
            row0 = 5.76f;
            column0 = v19;
            amount0 = 0.245f;
            row1 = height;
            column1 = 216.0f;
            amount1 = table0[wrap(5.76f)][wrap(v19)];
            row2 = noise;
            column2 = v32;
            amount2 = 0.465f;
        }
    }
    if (best != 12) {
        r0 = next0;
        r1 = next1;
        table0[wrap(row0)][wrap(column0)] = limit(table0[wrap(row0)][wrap(column0)] + amount0);
        table1[wrap(row1)][wrap(column1)] = limit(table1[wrap(row1)][wrap(column1)] + amount1);
        table2[wrap(row2)][wrap(column2)] = limit(table2[wrap(row2)][wrap(column2)] + amount2);
    }
    return best;
}
