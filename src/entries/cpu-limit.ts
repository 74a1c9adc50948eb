import { createContext, Script } from "node:vm";

/** However busy the machine, an entry gets no more wall time than this many times its CPU limit. */
export const WALL_FACTOR = 20;

export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

// Only `vm` can stop running WebAssembly without ending the process.
const script = new Script("attempt()");
let context: { attempt?: () => unknown } | undefined;

/**
 * The result of `attempt`, or `undefined` if it needs more CPU time than `limitSeconds`. Only wall
 * time can stop it, so one that a busy machine starved is started again with longer to run.
 */
export function withinCpuLimit<Result>(
  limitSeconds: number,
  attempt: () => Result,
): Result | undefined {
  context ??= createContext({});
  context.attempt = attempt;
  const longestWall = WALL_FACTOR * limitSeconds + 1;
  for (let wall = 1.05 * limitSeconds + 0.01; ; ) {
    const cpuBefore = cpuSeconds();
    const wallBefore = performance.now();
    let result: Result | undefined;
    try {
      result = script.runInContext(context, { timeout: Math.ceil(1000 * wall) });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    }
    // The process's clock also counts V8's compiler threads; one thread cannot outrun the wall.
    const used = Math.min(cpuSeconds() - cpuBefore, (performance.now() - wallBefore) / 1000);
    if (used > limitSeconds) return undefined;
    if (result !== undefined || wall === longestWall) return result;
    wall = Math.min(longestWall, (1.3 * wall * limitSeconds) / used);
  }
}
