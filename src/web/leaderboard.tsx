import { useMemo, useState } from "preact/hooks";
import { extentOf } from "../core/drawing/axes.ts";
import { plural } from "../core/errors.ts";
import { scoreDigits } from "../core/format.ts";
import type { Choice, RunFront } from "../view/data.ts";
import { Marks, Name, Rows } from "./rows.tsx";

const MOST_WITHOUT_SEARCH = 12;

interface Props {
  readonly front: RunFront;
  readonly choice: Omit<Choice, "round">;
  onPick(board: number, row: number): void;
}

export function Leaderboard({ front: { boards, tieRule }, choice: { board, row }, onPick }: Props) {
  const { rows, practice } = boards[board];
  const [search, setSearch] = useState("");
  const extent = useMemo(() => extentOf(rows.flatMap((own) => own.interval ?? own.score)), [rows]);
  const digits = scoreDigits(rows.map(({ score }) => score));
  const places = [...rows.keys()].filter((at) =>
    rows[at].entry.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <section id="leaderboard">
      <header>
        <h2>Leaderboard</h2>
        {boards.length > 1 && (
          <select
            aria-label="Division"
            value={board}
            onChange={(event) => onPick(Number(event.currentTarget.value), 0)}
          >
            {boards.map(({ name }, at) => (
              <option key={name} value={at}>
                {name}
              </option>
            ))}
          </select>
        )}
        {boards[0].rows.length > MOST_WITHOUT_SEARCH && (
          <input
            type="search"
            placeholder="Find an entry"
            aria-label="Find an entry"
            onInput={(event) => setSearch(event.currentTarget.value)}
          />
        )}
      </header>
      <Rows
        head={
          <>
            <th class="number">#</th>
            <th>Entry</th>
            <th class="number">Score</th>
            <th colSpan={2}>95% interval</th>
          </>
        }
        places={places}
        chosen={row}
        onPick={(at) => onPick(board, at)}
        cells={(at) => {
          const { rank, entry, score, interval, faults } = rows[at];
          return (
            <>
              <td class="number quiet">{rank}</td>
              <Name name={entry} fault={faults > 0 ? plural(faults, "fault") : undefined} />
              <td class="number">{score.toFixed(digits)}</td>
              <td class="number quiet">
                {interval ? `±${(interval[1] - score).toFixed(digits)}` : "-"}
              </td>
              <Marks extent={extent} value={score} bar={interval} />
            </>
          );
        }}
      />
      <p class="quiet">
        {practice && "Practice only: the field is too small for an official contest. "}
        {tieRule}
      </p>
    </section>
  );
}
