import type { Random } from "../../../../core/random.ts";
import { type Graph, UNKNOWN } from "./graph.ts";

/**
 * Walks to the nearest pair that is worth trying. In round 0 those are the pairs that the rules
 * cannot anticipate or that lead somewhere new; in round n, those tried fewer than n times.
 */
export class Explorer {
  private readonly graph: Graph;
  private readonly random: Random;
  private round = 0;
  /** The pairs still to play, last first. */
  private route: number[] = [];
  /** Random steps to take before searching again, which keeps failed searches from costing much. */
  private idleSteps = 0;
  /** By state: the last search that reached it, and the pair by which it did. */
  private readonly reachedIn: number[] = [];
  private readonly reachedBy: number[] = [];
  private readonly queue: number[] = [];
  private searches = 0;

  constructor(graph: Graph, random: Random) {
    this.graph = graph;
    this.random = random;
  }

  choose(state: number, isFirstStep: boolean): number {
    const { actions } = this.graph;
    if (isFirstStep) this.idleSteps = 0;
    const planned = this.route.pop() ?? -1;
    if (Math.floor(planned / actions) === state) return planned % actions;
    this.route = [];
    while (this.route.length === 0 && this.idleSteps === 0) {
      const searched = this.search(state);
      if (this.route.length > 0) break;
      // Late in an episode little may be in reach, which says nothing about the rest of the world.
      if (isFirstStep || 2 * searched > this.graph.states.size) this.round++;
      else this.idleSteps = searched;
    }
    const first = this.route.pop();
    if (first !== undefined) return first % actions;
    this.idleSteps--;
    return this.random.below(actions);
  }

  /** Breadth first. Sets `route` if it finds a wanted pair, and returns how many states it reached. */
  private search(from: number): number {
    const { graph, queue, reachedIn, reachedBy, round } = this;
    const { actions, tries, isMet } = graph;
    const search = ++this.searches;
    while (reachedIn.length < isMet.length) {
      reachedIn.push(0);
      reachedBy.push(0);
    }
    reachedIn[from] = search;
    queue[0] = from;
    let reached = 1;
    for (let head = 0; head < reached; head++) {
      for (let pair = queue[head] * actions; pair < (queue[head] + 1) * actions; pair++) {
        const next = tries[pair] < round ? UNKNOWN : graph.likelyNext(pair);
        if (next === UNKNOWN || (next >= 0 && !isMet[next])) {
          this.route = this.routeTo(pair, from);
          return reached;
        }
        if (next < 0 || reachedIn[next] === search) continue;
        reachedIn[next] = search;
        reachedBy[next] = pair;
        queue[reached++] = next;
      }
    }
    return reached;
  }

  private routeTo(last: number, from: number): number[] {
    const { actions } = this.graph;
    const route = [last];
    for (let state = Math.floor(last / actions); state !== from; ) {
      route.push(this.reachedBy[state]);
      state = Math.floor(this.reachedBy[state] / actions);
    }
    return route;
  }
}
