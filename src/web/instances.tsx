import { useMemo, useState } from "preact/hooks";
import { extentOf } from "../core/drawing/axes.ts";
import { formatNumber, scoreDigits } from "../core/format.ts";
import type { EntrySheet, RunFront } from "../view/data.ts";
import { worstFirst } from "../view/scenes.ts";
import { Marks, Name, Rows } from "./rows.tsx";

const ORDERS: Record<string, (scores: readonly number[], means: readonly number[]) => number[]> = {
  "worst first": worstFirst,
  "furthest behind first": (scores, means) => worstFirst(scores.map((own, i) => own - means[i])),
  "in order": (scores) => [...scores.keys()],
};

interface Props {
  readonly front: RunFront;
  readonly sheet: EntrySheet;
  /** Of all the entries on the board. */
  readonly means: readonly number[];
  readonly round: number;
  onPick(round: number): void;
}

export function Instances({ front, sheet: { scores, verdicts }, means, round, onPick }: Props) {
  const [order, setOrder] = useState(Object.keys(ORDERS)[0]);
  const places = useMemo(() => ORDERS[order](scores, means), [order, scores, means]);
  const extent = useMemo(() => extentOf([...scores, ...means]), [scores, means]);
  const digits = scoreDigits(extent);
  return (
    <section id="instances">
      <header>
        <h2>Score on each {front.noun}</h2>
        <select aria-label="Order" onChange={(event) => setOrder(event.currentTarget.value)}>
          {Object.keys(ORDERS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </header>
      <Rows
        head={
          <>
            <th>{front.noun}</th>
            <th class="number">Score</th>
            <th colSpan={2}>
              Board's mean <i class="tick" />
            </th>
          </>
        }
        places={places}
        chosen={round}
        onPick={onPick}
        cells={(at) => (
          <>
            <Name
              name={front.instances[at]}
              fault={verdicts[at] === "ok" ? undefined : verdicts[at]}
            />
            <td class="number">{formatNumber(scores[at])}</td>
            <td class="number quiet">{means[at].toFixed(digits)}</td>
            <Marks extent={extent} value={scores[at]} tick={means[at]} />
          </>
        )}
      />
    </section>
  );
}
