import { defineContest, type TextFile } from "../../core/contest.ts";
import type { BuiltinProgram } from "../../core/entry.ts";
import { readForest } from "./files/read-forest.ts";
import { readScenario, writeScenario } from "./files/scenario-file.ts";
import { writeForest } from "./files/write-forest.ts";
import type { Forest } from "./forest.ts";
import { generateForest } from "./generators/generate.ts";
import { OPTIONS, type Options } from "./options.ts";
import { type IntentionsDetail, playScenario } from "./play.ts";
import { report } from "./report.ts";
import { rulebookOf } from "./rulebook.ts";
import { drawScenario, type Rates, type Scenario } from "./scenario.ts";
import { builtinSolver, SCHEDULERS } from "./solvers/catalogue.ts";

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

  async play({ instance: { forest, scenario }, programs, options, world, agent, recording }, host) {
    const { name, parameters } = programs[0] as BuiltinProgram;
    const outcome = await playScenario(
      rulebookOf(forest, options.rules),
      drawScenario(forest, ratesOf(options, scenario ?? BARE_RATES), world, scenario),
      (briefing) => builtinSolver(name, briefing, agent, parameters),
      { cpuSeconds: () => host.cpuSeconds(), limitSeconds: options["time-limit"] },
    );
    const { recording: _, ...summary } = outcome.detail;
    return [recording ? outcome : { ...outcome, detail: summary }];
  },

  report,
});
