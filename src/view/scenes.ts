// From resources to what is drawn. The page and the command line both come this way.
import type { Contest } from "../core/contest.ts";
import type { LabelledCurves } from "../core/drawing/curves.ts";
import type { Replay } from "../core/drawing/replay.ts";
import { InputError } from "../core/errors.ts";
import { Random } from "../core/random.ts";
import type { Choice, Load, RoundSheet, RunFront } from "./data.ts";

const MOST_CURVES = 7;

async function loadInstance(load: Load, front: RunFront, contest: Contest, round: RoundSheet) {
  const format = contest.instances;
  const { generated, given } = round;
  if (generated)
    return format?.generate(front.options, new Random(generated.seed), generated.index);
  if (given === undefined || !format) return undefined;
  const files = (await load("instance", given)).map((text, i) =>
    text === null ? undefined : { path: front.noun + format.files[i].ending, text },
  );
  return format.read(files, front.options);
}

/** Rejects with an `InputError` that says why, if there is no replay to show. */
export async function loadReplay(
  load: Load,
  front: RunFront,
  contest: Contest | undefined,
  { board, row, round }: Choice,
): Promise<Replay> {
  if (!contest?.drawing)
    throw new InputError(`${front.contest} has no replay that can be shown here.`);
  const [drawing, { scores, verdicts }, match, field, player, sheet] = await Promise.all([
    contest.drawing(),
    load("entry", board, row),
    load("match", board, row, round),
    load("field", board),
    load("player", board, row),
    load("round", round),
  ]);
  if (field === "withheld") {
    throw new InputError("the replay is left out, because it would give the other entries away.");
  }
  const entries = field ?? [player];
  return drawing.default.replay({
    options: front.options,
    instance: await loadInstance(load, front, contest, sheet),
    world: new Random(sheet.worldSeed),
    entries,
    watched: entries.findIndex(({ name }) => name === player.name),
    outcome: { ...match, score: scores[round], verdict: verdicts[round] },
  });
}

/** The curves of the leading entries and of the chosen one. */
export function loadCurves(
  load: Load,
  front: RunFront,
  { board, row }: Omit<Choice, "round">,
): Promise<LabelledCurves[]> {
  const { rows } = front.boards[board];
  const shown = [...rows.keys()].slice(0, MOST_CURVES);
  if (row >= MOST_CURVES) shown[MOST_CURVES - 1] = row;
  return Promise.all(
    shown.map(async (at) => ({ label: rows[at].entry, curves: await load("curves", board, at) })),
  );
}

/** The places of the scores, lowest first. */
export function worstFirst(scores: readonly number[]): number[] {
  return [...scores.keys()].sort((a, b) => scores[a] - scores[b]);
}
