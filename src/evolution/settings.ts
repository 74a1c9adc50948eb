import { choice, integer, type OptionsOf } from "../core/options.ts";

const DEFAULTS = {
  population: 96,
  islands: 4,
  tournament: 7,
  trials: 1,
  rounds: 4,
  cut: 2,
  migration: 20,
  interval: 5,
  validation: 100,
  hall: 8,
  test: 200,
};

/** The engine's settings, as the parameters of a training method with its own defaults. */
export function evolutionParameters(defaults: Partial<typeof DEFAULTS> = {}) {
  const setting = (key: keyof typeof DEFAULTS, min: number, max: number, help: string) =>
    integer(defaults[key] ?? DEFAULTS[key], { min, max }, help);
  return {
    population: setting("population", 4, 10_000, "individuals on each island"),
    islands: setting("islands", 1, 256, "populations that evolve apart, each on one worker"),
    selection: choice(["tournament", "lexicase"], "how parents are chosen"),
    tournament: setting("tournament", 1, 1000, "individuals in a tournament"),
    trials: setting("trials", 1, 1000, "instances in the first round of a generation's race"),
    rounds: setting(
      "rounds",
      1,
      10,
      "rounds of the race; each has twice the instances of the last",
    ),
    cut: setting("cut", 1, 10, "one in this many goes on to the next round"),
    migration: setting("migration", 1, 1e9, "generations between migrations"),
    interval: setting("interval", 1, 1000, "generations between validations"),
    validation: setting("validation", 1, 2000, "validation instances"),
    hall: setting("hall", 1, 100, "places in the hall of fame"),
    test: setting("test", 2, 10_000, "test instances, which only the final champion meets"),
  };
}

export type EvolutionSettings = OptionsOf<ReturnType<typeof evolutionParameters>>;
