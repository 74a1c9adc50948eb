import { useMemo, useState } from "preact/hooks";
import { findBuiltinContest } from "../contests/registry.ts";
import type { Drawing } from "../core/drawing/replay.ts";
import { formatNumber } from "../core/format.ts";
import type { GivenOptions } from "../core/options.ts";
import type { Choice, EntrySheet, RunFront } from "../view/data.ts";
import { loadReplay } from "../view/scenes.ts";
import { sentence, useAwaited } from "./hooks.ts";
import { load } from "./load.ts";
import { Player } from "./player.tsx";

interface Props {
  readonly front: RunFront;
  readonly choice: Choice;
  readonly sheet: EntrySheet;
}

function Log({ title, text }: { readonly title: string; readonly text?: string }) {
  if (!text) return null;
  return (
    <details open>
      <summary>{title}</summary>
      <pre>{text}</pre>
    </details>
  );
}

export function Metrics({ metrics }: { readonly metrics: Readonly<Record<string, number>> }) {
  return (
    <dl>
      {Object.entries(metrics).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{formatNumber(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** One entry on one instance: its verdict, its replay and what it printed. */
export function Match({ front, choice, sheet }: Props) {
  const { board, row, round } = choice;
  const key = `${board}/${row}/${round}`;
  const match = useAwaited(key, () => load("match", board, row, round));
  const replay = useAwaited(key, async () => {
    // A large world takes a while to play through, and the tables must not wait for it.
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return loadReplay(load, front, await findBuiltinContest(front.contest), choice);
  });
  const [score, verdict] = [sheet.scores[round], sheet.verdicts[round]];
  const replayed = replay.isStale ? undefined : replay.value?.score;
  const { reason, exchange, log, metrics } = (!match.isStale && match.value) || {};
  return (
    <section id="match" aria-busy={replay.isStale}>
      <header>
        <h2>
          <bdi>{front.boards[board].rows[row].entry}</bdi> <span class="quiet">on</span>{" "}
          <bdi>{front.instances[round]}</bdi>
        </h2>
        <p class="scores">
          judged <b id="judged">{formatNumber(score)}</b>
          {replayed !== undefined && (
            <>
              {" · "}replayed <b id="replayed">{formatNumber(replayed)}</b>
              {replayed !== score && <span class="fault">differs: run tiltyard verify</span>}
            </>
          )}
        </p>
      </header>
      {verdict !== "ok" && <p class="problem">{reason ? `${verdict}: ${reason}` : verdict}</p>}
      {match.error && <p class="problem">{match.error}</p>}
      {replay.error && <p class="quiet">{replay.error}</p>}
      {replay.value && <Player film={replay.value} />}
      {metrics && <Metrics metrics={metrics} />}
      <Log title="The last message to it" text={exchange?.message} />
      <Log title="Its reply" text={exchange?.reply} />
      <Log title="What it printed" text={log} />
      <Log title="Build messages" text={sheet.buildLog} />
    </section>
  );
}

type PlaygroundSpec = NonNullable<Drawing<GivenOptions, unknown, unknown>["playground"]>;

function Typed({
  spec,
  first,
  options,
}: {
  spec: PlaygroundSpec;
  first: string;
  options: GivenOptions;
}) {
  const [text, setText] = useState(first);
  const { film, error } = useMemo(() => {
    try {
      return { film: spec.film(text, options) };
    } catch (thrown) {
      return { error: sentence(thrown) };
    }
  }, [text]);
  return (
    <section id="playground">
      <header>
        <h2>{spec.title}</h2>
        <input
          class="typed"
          aria-label={spec.label}
          spellcheck={false}
          size={24}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </header>
      {film ? <Player film={film} isAside /> : <p class="problem">{error}</p>}
    </section>
  );
}

export function Playground({ front, choice: { board, row } }: Omit<Props, "sheet">) {
  const { value } = useAwaited(`${board}/${row}`, async () => {
    const drawing = await (await findBuiltinContest(front.contest))?.drawing?.();
    const spec = drawing?.default.playground;
    return spec && { spec, first: spec.text((await load("player", board, row)).data) };
  });
  return value ? <Typed key={value.first} {...value} options={front.options} /> : null;
}
