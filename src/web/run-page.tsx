import { curvePanels } from "../core/drawing/curves.ts";
import { plural } from "../core/errors.ts";
import type { RunFront } from "../view/data.ts";
import { loadCurves, worstFirst } from "../view/scenes.ts";
import { Figure } from "./figure.tsx";
import { useAddress, useAwaited } from "./hooks.ts";
import { Instances } from "./instances.tsx";
import { Leaderboard } from "./leaderboard.tsx";
import { load } from "./load.ts";
import { Match, Metrics, Playground } from "./match.tsx";

function Curves({ front, board, row }: { front: RunFront; board: number; row: number }) {
  const { value: panels = [] } = useAwaited(`${board}/${row}`, async () =>
    curvePanels(await loadCurves(load, front, { board, row })),
  );
  if (panels.length === 0) return null;
  return (
    <section id="curves">
      <header>
        <h2>Learning curves</h2>
        <p class="quiet">means over the trials, with 95% intervals</p>
      </header>
      <Figure panels={panels} />
    </section>
  );
}

export function RunPage({ front }: { readonly front: RunFront }) {
  const { boards, instances } = front;
  const [address, go] = useAddress();
  const board = Math.max(
    0,
    boards.findIndex(({ name }) => name === address.get("division")),
  );
  const { rows } = boards[board];
  const row = Math.max(
    0,
    rows.findIndex(({ entry }) => entry === address.get("entry")),
  );
  const named = instances.indexOf(address.get("instance") ?? "");
  const pick = (atBoard: number, atRow: number, round: number) =>
    go({
      division: boards[atBoard].name,
      entry: boards[atBoard].rows[atRow].entry,
      ...(round >= 0 && { instance: instances[round] }),
    });
  const { value: own, error } = useAwaited(`${board}/${row}`, async () => {
    const [sheet, means] = await Promise.all([load("entry", board, row), load("means", board)]);
    return { board, row, sheet, means, worst: worstFirst(sheet.scores)[0] };
  });
  const choice = own && { board: own.board, row: own.row, round: named < 0 ? own.worst : named };
  const facts = [plural(rows.length, "entry", "entries"), plural(instances.length, front.noun)];
  return (
    <>
      <header class="top">
        <h1>{front.contest}</h1>
        <p class="quiet">{[...facts, ...(front.seed ? [`seed ${front.seed}`] : [])].join(" · ")}</p>
        <details>
          <summary>Options</summary>
          <p class="quiet">
            {Object.entries(front.options)
              .map((pair) => pair.join("="))
              .join(", ") || "none"}
          </p>
        </details>
      </header>
      <main class="run">
        <nav aria-label="Entries and instances">
          <Leaderboard
            front={front}
            choice={{ board, row }}
            onPick={(...at) => pick(...at, named)}
          />
          {own && choice && (
            <Instances
              front={front}
              {...own}
              round={choice.round}
              onPick={(round) => pick(board, row, round)}
            />
          )}
        </nav>
        <article>
          {error && <p class="problem">{error}</p>}
          {own && choice && (
            <>
              <Match front={front} choice={choice} sheet={own.sheet} />
              <Playground front={front} choice={choice} />
              <Curves front={front} board={own.board} row={own.row} />
              {own.sheet.remarks.length + Object.keys(own.sheet.metrics).length > 0 && (
                <section id="report">
                  <h2>Over the whole run</h2>
                  <Metrics metrics={own.sheet.metrics} />
                  {own.sheet.remarks.length > 0 && <pre>{own.sheet.remarks.join("\n")}</pre>}
                </section>
              )}
            </>
          )}
        </article>
      </main>
    </>
  );
}
