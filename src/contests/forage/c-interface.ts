import type { CInterface } from "../../core/contest.ts";

const prototype = "int Next_Move(int *grid, int grain, int game, int last, int time)";

/** The export that the referee calls; its parameters are those of `ask` in referee.as.ts. */
export const FORAGER_EXPORT = "tiltyard_forage";

const adapter = `
${prototype};
typedef int Four __attribute__((vector_size(16), aligned(4), may_alias));

__attribute__((export_name("${FORAGER_EXPORT}")))
int ${FORAGER_EXPORT}(Four a, Four b, Four c, Four d, Four e, int a5, int b5, int c5, int d5, int e5,
                    int grain, int game, int last, int time)
{
    static int grid[25];
    *(Four *)(grid + 0) = a, grid[4] = a5;
    *(Four *)(grid + 5) = b, grid[9] = b5;
    *(Four *)(grid + 10) = c, grid[14] = c5;
    *(Four *)(grid + 15) = d, grid[19] = d5;
    *(Four *)(grid + 20) = e, grid[24] = e5;
    return Next_Move(grid, grain, game, last, time);
}
`;

export const C_INTERFACE: CInterface = { prototype, adapter };
