import { defineContest, type TextFile } from "../../core/contest.ts";
import { type BuiltinProgram, speaksProtocol } from "../../core/entry.ts";
import type { Random } from "../../core/random.ts";
import { readForest } from "./files/read-forest.ts";
import { readScenario, writeScenario } from "./files/scenario-file.ts";
import { writeForest } from "./files/write-forest.ts";
import type { Forest } from "./forest.ts";
import { generateForest } from "./generators/generate.ts";
import { OPTIONS, type Options } from "./options.ts";
import { type Clock, type IntentionsDetail, playScenario } from "./play.ts";
import { report } from "./report.ts";
import { rulebookOf } from "./rulebook.ts";
import { drawScenario, type Rates, type Scenario } from "./scenario.ts";
import type { Briefing, Solver } from "./solver.ts";
import { builtinSolver, SCHEDULERS } from "./solvers/catalogue.ts";
import { initMessage, programSolver } from "./solvers/program.ts";

export interface IntentionsInstance {
  readonly forest: Forest;
  /** Without one, a scenario is drawn from the match's world. */
  readonly scenario?: Scenario;
}

const BARE_RATES: Rates = { changeRate: 0.01, lateGoals: 0 };
const GENERATED_RATES: Rates = { changeRate: 0.01, lateGoals: 0.3 };

function ratesOf(options: Options, otherwise: Rates): Rates {
  const { "change-rate": changeRate, "late-goals": lateGoals } = options;
  return {
    changeRate: changeRate === "auto" ? otherwise.changeRate : changeRate,
    lateGoals: lateGoals === "auto" ? otherwise.lateGoals : lateGoals,
  };
}

/** All that the world does in a match, from the match's own stream. */
export function scenarioOf(
  { forest, scenario }: IntentionsInstance,
  options: Options,
  world: Random,
): Scenario {
  return drawScenario(forest, ratesOf(options, scenario ?? BARE_RATES), world, scenario);
}

export default defineContest<typeof OPTIONS, IntentionsInstance, IntentionsDetail>({
  id: "intentions",
  summary: "Intention progression: interleave goal-plan trees to achieve the most goals",
  options: OPTIONS,
  trials: 10,
  builtins: SCHEDULERS,
  instances: {
    noun: "forest",
    files: [{ ending: ".xml" }, { ending: ".scenario.json", optional: true }],
    read([xml, json]) {
      const forest = readForest(xml as TextFile);
      return json ? { forest, scenario: readScenario(json, forest) } : { forest };
    },
    write: ({ forest, scenario }) => [
      writeForest(forest),
      scenario && writeScenario(forest, scenario),
    ],
    generate(options, random) {
      const forest = generateForest(options, random);
      return { forest, scenario: drawScenario(forest, ratesOf(options, GENERATED_RATES), random) };
    },
  },

  protocol: { messages: () => import("./messages.ts"), starters: "examples/starters/intentions" },
  terms: {
    rules: "docs/contests/intentions.md",
    consent:
      "I consent to the publication of my entry if it wins, and warrant that it is licensed for academic use.",
    seconds: (data) => (data as { cpuSeconds: number }).cpuSeconds,
  },

  async play(match, host) {
    const {
      instance,
      options,
      programs: [program],
    } = match;
    const rulebook = rulebookOf(instance.forest, options.rules);
    const scenario = scenarioOf(instance, options, match.world);
    const { changeRate, lateGoals } = scenario;
    const play = async (makeSolver: (briefing: Briefing) => Solver, clock: Clock) => {
      const outcome = await playScenario(rulebook, scenario, makeSolver, clock);
      const { recording: _, ...summary } = outcome.detail;
      return match.recording ? outcome : { ...outcome, detail: summary };
    };
    if (speaksProtocol(program)) {
      // The host keeps a program to its CPU limit. Its decision times are how long it was waited for.
      const outcome = await host.converse(
        program,
        match,
        initMessage({ rulebook, changeRate, lateGoals }),
        (peer) =>
          play(() => programSolver(peer), {
            cpuSeconds: () => peer.waitedSeconds,
            limitSeconds: Infinity,
          }),
      );
      return [outcome];
    }
    const { name, parameters } = program as BuiltinProgram;
    const clock = { cpuSeconds: () => host.cpuSeconds(), limitSeconds: options["time-limit"] };
    return [
      await play((briefing) => builtinSolver(name, briefing, match.agent, parameters), clock),
    ];
  },

  report,
  drawing: () => import("./drawing/replay.ts"),
});
