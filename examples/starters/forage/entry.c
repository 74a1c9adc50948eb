/* A Fractal World forager. It scores the smaller of its grain and game counts.
 *
 * grid   the elevations around you, 0 to 255, or -1 where you cannot go:
 *             0  1  2  3  4
 *             5  6  7  8  9      north is up,
 *            10 11 12 13 14      and you are at 12
 *            15 16 17 18 19
 *            20 21 22 23 24
 * grain, game   how much of each you have found
 * last   what your last move found: 0 nothing, 1 grain, 2 game
 * time   the moves left, from 13107 down to 1
 *
 * Return the cell to jump to. Food is invisible, but each kind favours some elevations.
 * Static variables last for one map. What you printf is kept in the run's logs.
 */
#include <stdlib.h>

int Next_Move(int *grid, int grain, int game, int last, int time)
{
    static int heading = 14;
    int tries;

    /* Keep going while there is food or until blocked, and now and then turn anyway. */
    if (last == 0 && rand() % 40 == 0) heading = 12;
    for (tries = 0; tries < 50 && (heading == 12 || grid[heading] < 0); tries++)
        heading = rand() % 25;
    return heading;
}
