import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../core/format.ts";
import type { Interval } from "../core/statistics.ts";

const ROWS_AT_A_TIME = 200;

interface Props {
  readonly head: ComponentChildren;
  /** The rows to show, in order. */
  readonly places: readonly number[];
  readonly chosen: number;
  cells(place: number): ComponentChildren;
  onPick(place: number): void;
}

/** A table to pick a row from. A long one grows on request, so that it appears at once. */
export function Rows({ head, places, chosen, cells, onPick }: Props) {
  const [shown, setShown] = useState(ROWS_AT_A_TIME);
  return (
    <div class="rows">
      <table>
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>
          {places.slice(0, shown).map((place) => (
            <tr key={place} aria-current={place === chosen} onClick={() => onPick(place)}>
              {cells(place)}
            </tr>
          ))}
        </tbody>
      </table>
      {places.length > shown && (
        <button type="button" class="more" onClick={() => setShown(5 * shown)}>
          Show more of the {formatCount(places.length)}
        </button>
      )}
    </div>
  );
}

/** The cell that names a row. Its button is the keyboard's way to pick it. */
export function Name({ name, fault }: { readonly name: string; readonly fault?: string }) {
  return (
    <td class="name">
      <button type="button" class="pick" title={name}>
        {name}
      </button>
      {fault && <span class="fault">{fault}</span>}
    </td>
  );
}

interface MarksProps {
  readonly extent: Interval;
  readonly value: number;
  readonly bar?: Interval | null;
  readonly tick?: number;
}

/** A dot for a value, on a scale that its whole column shares. */
export function Marks({ extent: [low, high], value, bar, tick }: MarksProps) {
  const at = (x: number) => (100 * (Math.max(low, Math.min(high, x)) - low)) / (high - low);
  return (
    <td class="marks">
      <div aria-hidden="true">
        {bar && <i class="bar" style={{ left: `${at(bar[0])}%`, right: `${100 - at(bar[1])}%` }} />}
        {tick !== undefined && <i class="tick" style={{ left: `${at(tick)}%` }} />}
        <i class="dot" style={{ left: `${at(value)}%` }} />
      </div>
    </td>
  );
}
