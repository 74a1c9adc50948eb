import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  drawScenario,
  obstacles,
  playScenario,
  Run,
  replay,
  rulebookOf,
  writeScenario,
} from "../../src/contests/intentions/library.ts";
import { Random } from "../../src/core/random.ts";
import { check } from "./plain.ts";
import {
  action,
  anyXml,
  generate,
  goal,
  NO_CLOCK,
  plan,
  play,
  RULES,
  read,
  xml,
} from "./support.ts";

/** Plays the named moves, and gives the names of the moves that are legal next. */
function position(text, names, { rules = "competition", ...schedule } = {}) {
  const forest = read(text);
  const still = drawScenario(forest, { changeRate: 0, lateGoals: 0 }, new Random(1));
  const run = new Run(rulebookOf(forest, rules), { ...still, ...schedule });
  for (const name of names) {
    run.nextTurn();
    expect(run.play(forest.names.indexOf(name))).toBe(true);
  }
  const legal = run.nextTurn()?.state.legalMoves() ?? [];
  return {
    legal: legal.map((move) => forest.names[move]),
    score: run.state.achieved,
    tick: run.tick,
    run,
  };
}

const literature = { rules: "literature" };

describe("a tick", () => {
  test("a goal that holds is skipped, under the competition's rules only", () => {
    const text = xml("a", goal("G", "a", plan("P", "", action("A", "", ""))));
    expect(position(text, [])).toMatchObject({ legal: [], score: 1 });
    expect(position(text, [], literature)).toMatchObject({ legal: ["A"], score: 0 });
  });

  test("a goal that its plan did not achieve comes again, without that plan", () => {
    const text = xml(
      "!a",
      goal("G", "a", plan("P", "", action("A", "", "")), plan("Q", "", action("B", "", "a"))),
    );
    expect(position(text, ["A"])).toMatchObject({ legal: ["B"], score: 0 });
    expect(position(text, ["A", "B"]).score).toBe(1);
    expect(position(text, ["A"], literature)).toMatchObject({ legal: [], score: 1 });
  });

  test("only a blocked intention falls back, and only under the competition's rules", () => {
    const first = plan("P", "", action("A", "", ""), action("B", "", ""), action("C", "a", ""));
    const text = xml("!a", goal("G", "", first, plan("Q", "", action("D", "", ""))));
    expect(position(text, ["A"]).legal).toEqual(["B"]);
    expect(position(text, ["A", "B"]).legal).toEqual(["D"]);
    expect(position(text, ["A", "B"], literature).legal).toEqual([]);
  });

  test("skipping that finishes a blocked intention is a move without an action", () => {
    const text = xml(
      "!a !b",
      goal("G", "a", plan("P", "", action("A", "", "a"), action("B", "b", ""))),
    );
    expect(position(text, ["A"])).toMatchObject({ legal: ["G"], score: 0 });
    expect(position(text, ["A", "G"]).score).toBe(1);
  });

  test("ticks pass idle while a goal is to come, and a change frees a blocked intention", () => {
    const needing = (name) => goal("G", "", plan("P", "", action(name, "a", "")));
    const text = xml("!a", needing("A"), needing("B"));
    expect(position(text, [], { arrivals: [1, 9], changes: [5, 1] })).toMatchObject({
      legal: ["A"],
      tick: 5,
    });
    expect(position(text, [], { changes: [5, 1] })).toMatchObject({ legal: [], tick: 1 });
  });

  test.each(RULES)(
    "the plain checker lists the same moves on forests of any shape: %s",
    async (rules) => {
      const property = fc.asyncProperty(anyXml(2, 4), fc.nat(), async (text, seed) => {
        const forest = read(text);
        const scenario = drawScenario(
          forest,
          { changeRate: 0.2, lateGoals: 0.3 },
          new Random(seed),
        );
        const { score, detail } = await play({ forest, scenario }, "random", { rules, seed });
        const legal = [];
        const again = replay(forest, detail.recording, ({ state }) =>
          legal.push(state.legalMoves()),
        );
        expect(again.state.achieved).toBe(score);
        expect(check(text, writeScenario(forest, scenario), rules, detail.recording.moves)).toEqual(
          { score, legal },
        );
      });
      await fc.assert(property, { seed: 1, numRuns: 400 });
    },
  );
});

describe("a missed goal", () => {
  const victim = goal("Victim", "", plan("P", "", action("Use", "a", "")));
  const culprit = goal(
    "Culprit",
    "",
    plan("Q", "", action("Spoil", "", "!a"), action("Again", "", "!a")),
  );
  const blocked = {
    intention: 0,
    goal: "Victim",
    status: "blocked",
    step: "Victim",
    literal: "(a,true)",
  };

  test("names the action that changed its literal, not one that wrote it again", () => {
    const cause = { by: "action", tick: 1, action: "Spoil", intention: 1, goal: "Culprit" };
    expect(obstacles(position(xml("a", victim, culprit), ["Spoil", "Again"]).run)).toEqual([
      { ...blocked, cause },
    ]);
  });

  test("names the world, or the start", () => {
    const changed = position(xml("a", victim), [], { arrivals: [4], changes: [3, 0] });
    expect(obstacles(changed.run)).toEqual([{ ...blocked, cause: { by: "world", tick: 3 } }]);
    expect(obstacles(position(xml("!a", victim), []).run)).toEqual([
      { ...blocked, cause: { by: "start" } },
    ]);
  });

  test("names a literal of the plan that is nearest to being open", () => {
    const plans = ["a b", "b"].map((needs) => plan("P", needs, action("Use", "", "")));
    const { run } = position(xml("a !b", goal("Victim", "", ...plans), culprit), [
      "Spoil",
      "Again",
    ]);
    expect(obstacles(run)).toEqual([{ ...blocked, literal: "(b,true)", cause: { by: "start" } }]);
  });

  test("names the goal's own condition once every plan is tried", () => {
    const { run } = position(xml("!a", goal("Victim", "a", plan("P", "", action("A", "", "")))), [
      "A",
    ]);
    expect(obstacles(run)).toEqual([{ ...blocked, cause: { by: "start" } }]);
  });
});

describe("a solver", () => {
  const { forest, scenario } = generate({ domain: "lift", trees: 3, "late-goals": 0 });
  const rulebook = rulebookOf(forest, "competition");
  /** Achieves one goal, and then gives `answer`. */
  const then = (answer) => () => ({
    choose: async ({ state }) => (state.achieved ? answer : state.legalMoves()[0]),
  });

  test.each([0, -1, 1.5, 1e9, Number.NaN, "3", undefined, null])(
    "keeps its goals after the illegal move %s",
    async (move) => {
      const outcome = await playScenario(rulebook, scenario, then(move), NO_CLOCK);
      expect(outcome).toMatchObject({ score: 1, verdict: "illegal-move" });
    },
  );

  test("may forfeit", async () => {
    const forfeit = { verdict: "crash", reason: "it died" };
    expect(await playScenario(rulebook, scenario, then(forfeit), NO_CLOCK)).toMatchObject({
      score: 1,
      ...forfeit,
    });
  });

  test("is stopped at the time limit", async () => {
    let readings = 0;
    const clock = { cpuSeconds: () => readings++, limitSeconds: 2 };
    const { verdict, detail } = await playScenario(rulebook, scenario, then(0), clock);
    expect(verdict).toBe("timeout");
    expect(detail.recording.moves).toHaveLength(2);
  });

  test("is told the rates and not the schedule", async () => {
    let told = {};
    await playScenario(
      rulebook,
      scenario,
      (briefing) => {
        told = briefing;
        return then(0)();
      },
      NO_CLOCK,
    );
    expect(told).toEqual({ rulebook, changeRate: 0.01, lateGoals: 0 });
  });
});

test("an altered recording is refused", async () => {
  const instance = generate({ trees: 3 });
  const { recording } = (await play(instance, "fifo")).detail;
  expect(() => replay(instance.forest, { ...recording, moves: recording.moves.slice(1) })).toThrow(
    /not legal at tick 1/,
  );
});
