import { lineChart } from "../../../core/drawing/charts.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import type { Drawing } from "../../../core/drawing/replay.ts";
import type { Point } from "../../../core/drawing/sheet.ts";
import { InputError } from "../../../core/errors.ts";
import { formatCount, formatNumber } from "../../../core/format.ts";
import type { GivenOptions } from "../../../core/options.ts";
import type { LearningDetail } from "../define.ts";
import { type Environment, isAction, type Observation } from "../environments/environment.ts";
import { drawSeeds, type Task } from "../run.ts";
import { longestEpisode, MOST_ACTIONS_KEPT } from "../trial.ts";
import { mapPanel } from "./policy-map.ts";
import { actionAt } from "./record.ts";
import { rulesPanel } from "./rules.ts";
import { coursePanel, type Episode, type Moment, scenePanel } from "./scenes.ts";
import { stageOf } from "./stages.ts";

/** Later episodes count towards the score, but are not shown. */
const MOST_EPISODES_SHOWN = 1000;
const MOST_STEPS_SHOWN = 200_000;

/** The evaluation again. Its score is `undefined` if the record ends first. */
function playAgain(environment: Environment, seed: string, episodes: number, actions: string) {
  const longest = longestEpisode(environment);
  const shown: Episode[] = [];
  let [made, total] = [0, 0];
  for (let played = 0; played < episodes; played++) {
    const states: Observation[] = [environment.reset(played === 0 ? { seed } : {}).observation];
    const episode = { states, actions: [] as number[], reward: 0 };
    if (played < MOST_EPISODES_SHOWN && made < MOST_STEPS_SHOWN) shown.push(episode);
    for (let isOver = false; !isOver; ) {
      if (made === actions.length) return { shown, score: undefined };
      const action = actionAt(actions, made++);
      if (!isAction(action, environment.actionSpace))
        throw new InputError(`recorded action ${made} is not legal.`);
      const { observation, reward, terminated, truncated } = environment.step(action);
      states.push(observation);
      episode.reward += reward;
      total += reward;
      isOver = episode.actions.push(action) === longest || terminated || truncated;
    }
  }
  if (made < actions.length) throw new InputError("the record goes on after the last episode.");
  return { shown, score: total / episodes };
}

function returnsPanel({ episodes, episode }: Moment, isOneStep: boolean): Panel {
  let total = 0;
  const means = episodes.map(({ reward }, i): Point => {
    total += reward;
    return [i + 1, total / (i + 1)];
  });
  const each = episodes.map(({ reward }, i): Point => [i + 1, reward]);
  return {
    title: "Reward of the scored episodes",
    draw: (sheet) =>
      lineChart(sheet, {
        across: "episode",
        height: 100,
        cursor: episode + 1,
        series: [
          {
            label: "mean so far",
            points: means,
            paint: { stroke: sheet.theme.series[0], thickness: 2 },
          },
          ...(isOneStep
            ? []
            : [{ label: "each", points: each, paint: { stroke: sheet.theme.muted } }]),
        ],
      }),
  };
}

export function learningDrawing(
  id: string,
  taskOf: (options: GivenOptions) => Task,
): Drawing<GivenOptions, unknown, LearningDetail> {
  return {
    replay({ options, world, outcome: { detail } }) {
      if (!detail)
        throw new InputError("this trial ended before it was scored, so it has no replay.");
      const task = taskOf(options);
      const environment = task.make();
      const { actions, portrait } = detail;
      const { shown: episodes, score } = playAgain(
        environment,
        drawSeeds(world).evaluation,
        task.episodes,
        actions,
      );
      if (score === undefined && actions.length < MOST_ACTIONS_KEPT) {
        throw new InputError("the record ends before the last episode does.");
      }
      const stage = stageOf(id, environment);
      // A one-step problem has a frame an episode, and any other a frame a state.
      const isOneStep = environment.stepLimit === 1;
      let lastFrame = -1;
      const chapters = episodes.map(({ states }) => {
        lastFrame += isOneStep ? 1 : states.length;
        return lastFrame;
      });
      const momentOf = (frame: number): Moment => {
        const episode = chapters.findIndex((end) => end >= frame);
        const step = frame - (chapters[episode - 1] ?? -1) - 1;
        return { stage, portrait, episodes, episode, step, isOneStep };
      };
      return {
        score,
        metrics: { steps: actions.length / task.episodes },
        lastFrame,
        framesPerSecond: isOneStep ? 4 : Math.min(50, Math.max(6, lastFrame / episodes.length / 4)),
        ...(!isOneStep && { chapters }),
        caption(frame) {
          const { episode, step } = momentOf(frame);
          const { actions: own, reward } = episodes[episode];
          const which = `Episode ${formatCount(episode + 1)} of ${formatCount(task.episodes)}`;
          const [action, earned] = [stage.actions[own[step]], `reward ${formatNumber(reward)}`];
          if (isOneStep) return `${which}: ${action}, ${earned}`;
          return `${which}, step ${formatCount(step)} of ${formatCount(own.length)}: ${action ?? earned}`;
        },
        panels(frame) {
          const moment = momentOf(frame);
          const panels = [
            scenePanel(moment),
            mapPanel(moment),
            coursePanel(moment),
            returnsPanel(moment, isOneStep),
            rulesPanel(moment),
          ];
          return panels.filter((panel) => panel !== undefined);
        },
      };
    },
  };
}
