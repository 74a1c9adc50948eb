import { paragraph } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Drawing } from "../../../core/drawing/replay.ts";
import { InputError, plural } from "../../../core/errors.ts";
import { type IntentionsInstance, scenarioOf } from "../contest.ts";
import { obstacles } from "../obstacles.ts";
import type { Options } from "../options.ts";
import { type IntentionsDetail, replay } from "../play.ts";
import { describeObstacle } from "../report.ts";
import type { Run } from "../run.ts";
import { Timeline, timelinePanel } from "./timeline.ts";
import { treePanel } from "./tree.ts";

const MOST_OBSTACLES = 5;

function obstaclesPanel(run: Run, followed: number, isEnd: boolean): Panel {
  const stuck = obstacles(run)
    .filter(({ status }) => isEnd || status === "blocked" || status === "no-plan")
    .sort((a, b) => Number(b.intention === followed) - Number(a.intention === followed));
  return {
    title: isEnd ? "Why each goal was missed" : "What blocks each goal now",
    draw(sheet) {
      const lines = stuck
        .slice(0, MOST_OBSTACLES)
        .map((one) => `${one.goal} ${describeObstacle(one)}`);
      const more = stuck.length - lines.length;
      if (more > 0) lines.push(`and ${more} more: follow a goal to see its own reason`);
      if (stuck.length === 0)
        lines.push(isEnd ? "Every goal was achieved." : "Nothing is blocked.");
      return lines.reduce((top, line) => paragraph(sheet, top, line) + 5, 0);
    },
  };
}

const drawing: Drawing<Options, IntentionsInstance, IntentionsDetail> = {
  replay({ options, instance, world, outcome: { verdict, detail } }) {
    const { forest } = instance;
    // From the seed and not from the record, so that an altered record cannot bring its own world.
    const scenario = scenarioOf(instance, options, world);
    const moves = detail?.recording?.moves ?? [];
    const recording = { rules: options.rules, scenario, moves };
    const after = (made: number) => replay(forest, { ...recording, moves: moves.slice(0, made) });
    const end = after(moves.length);
    if (verdict === "ok" && end.state.hasMove()) {
      throw new InputError(`the record ends at tick ${end.tick}, with moves still to make.`);
    }
    const { owner } = end.state.rulebook;
    const timeline = new Timeline(scenario.arrivals, end.tick);
    const moments: { tick: number; achieved: number }[] = [];
    replay(forest, recording, ({ tick, state }, move, run) => {
      timeline.note(run, owner[move]);
      moments.push({ tick, achieved: state.achieved });
    });
    timeline.note(end);
    moments.push({ tick: end.tick, achieved: end.state.achieved });
    const names = Array.from(forest.roots, (root) => forest.names[root]);
    const firstMissed = obstacles(end)[0]?.intention;
    return {
      score: end.state.achieved,
      lastFrame: moves.length,
      framesPerSecond: 10,
      subjects: { noun: "goal", names },
      caption(made) {
        const { tick, achieved } = moments[made];
        const move = made < moves.length ? `, next ${forest.names[moves[made]]}` : ", the end";
        return `Tick ${tick}: ${achieved} of ${plural(names.length, "goal")}${move}`;
      },
      panels(made, subject) {
        const isEnd = made === moves.length;
        const run = isEnd ? end : after(made);
        const followed =
          subject ?? (isEnd ? firstMissed : undefined) ?? owner[moves[made] ?? moves.at(-1) ?? 0];
        return [
          timelinePanel(timeline, names, run.tick, followed),
          treePanel(run, followed),
          obstaclesPanel(run, followed, isEnd),
        ];
      },
    };
  },
};

export default drawing;
