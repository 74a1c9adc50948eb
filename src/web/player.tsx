import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Film } from "../core/drawing/replay.ts";
import { Figure } from "./figure.tsx";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** Beyond this many a second, a chapter's own frames would only flicker. */
const MOST_CHAPTERS_A_SECOND = 2;
const STRIDES = 20;

/** The end of the next or the last chapter, or a twentieth of a film that has none. */
function stride({ chapters, lastFrame }: Film, frame: number, direction: 1 | -1): number {
  if (!chapters || chapters.length < 2) return frame + direction * Math.ceil(lastFrame / STRIDES);
  if (direction > 0) return chapters.find((end) => end > frame) ?? lastFrame;
  return chapters.findLast((end) => end < frame) ?? 0;
}

function frameInPlay(film: Film, position: number, speed: number): number {
  const { chapters = [], framesPerSecond, lastFrame } = film;
  const chaptersASecond = (speed * framesPerSecond * chapters.length) / lastFrame;
  if (chapters.length < 2 || chaptersASecond <= MOST_CHAPTERS_A_SECOND) return Math.floor(position);
  return chapters.find((end) => end >= position) ?? lastFrame;
}

interface Props {
  readonly film: Film;
  /** Plays at once, and has keys only while it has the focus. */
  readonly isAside?: boolean;
}

export function Player({ film, isAside = false }: Props) {
  const { lastFrame, subjects } = film;
  const start = { film, frame: isAside ? 0 : lastFrame, isPlaying: isAside, subject: -1 };
  const [stored, setState] = useState(start);
  const state = stored.film === film ? stored : start;
  const { frame, isPlaying, subject } = state;
  const [speed, setSpeed] = useState(1);
  const root = useRef<HTMLDivElement>(null);

  const change = (next: (now: typeof start) => Partial<typeof start>) =>
    setState((latest) => {
      const now = latest.film === film ? latest : start;
      return { ...now, ...next(now) };
    });
  const seek = (to: (frame: number) => number) =>
    change((now) => ({ frame: Math.max(0, Math.min(lastFrame, to(now.frame))), isPlaying: false }));
  const toggle = () =>
    change((now) => ({
      isPlaying: !now.isPlaying,
      frame: now.frame === lastFrame ? 0 : now.frame,
    }));
  const shift = (by: number) => setSpeed((now) => SPEEDS[SPEEDS.indexOf(now) + by] ?? now);

  useEffect(() => {
    if (!isPlaying) return;
    let [position, last] = [frame, performance.now()];
    let request = requestAnimationFrame(function tick() {
      // A hidden tab gets no frames, and must not leap ahead when it comes back.
      const seconds = Math.min(0.25, (performance.now() - last) / 1000);
      last = performance.now();
      position = Math.min(lastFrame, position + seconds * speed * film.framesPerSecond);
      const next = { frame: frameInPlay(film, position, speed), isPlaying: position < lastFrame };
      change((now) => (now.isPlaying ? next : {}));
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [film, isPlaying, speed]);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const target = event.target as Element;
      const owner = target.closest(".player");
      const isOurs = owner ? owner === root.current : !isAside;
      const isTaken = target.matches(
        `select, input:not([type=range])${event.key === " " ? ", button:not(.pick), summary" : ""}`,
      );
      if (!isOurs || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      const step = (direction: 1 | -1) => () =>
        seek((at) => (event.shiftKey ? stride(film, at, direction) : at + direction));
      const action = {
        " ": toggle,
        ArrowLeft: step(-1),
        ArrowRight: step(1),
        Home: () => seek(() => 0),
        End: () => seek(() => lastFrame),
        "-": () => shift(-1),
        "+": () => shift(1),
        "=": () => shift(1),
      }[event.key];
      if (action) event.preventDefault();
      action?.();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [film]);

  const panels = useMemo(
    () => film.panels(frame, subject < 0 ? undefined : subject),
    [film, frame, subject],
  );
  return (
    <div class="player" ref={root}>
      <div class="controls">
        <button type="button" class="play" onClick={toggle}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Frame"
          aria-valuetext={film.caption(frame)}
          max={lastFrame}
          value={frame}
          onInput={({ currentTarget: { valueAsNumber } }) => seek(() => valueAsNumber)}
        />
        <select
          aria-label="Speed"
          value={speed}
          onChange={(event) => setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
        {subjects && (
          <select
            aria-label="Follow"
            value={subject}
            onChange={({ currentTarget: { value } }) => change(() => ({ subject: Number(value) }))}
          >
            <option value={-1}>follow the play</option>
            {subjects.names.map((name, i) => (
              <option key={i} value={i}>
                {name}
              </option>
            ))}
          </select>
        )}
      </div>
      <p class="caption">
        <span>{film.caption(frame)}</span>
        <span class="keys">
          frame {frame} · <kbd>Space</kbd> play <kbd>←</kbd> <kbd>→</kbd> step <kbd>Shift</kbd> leap{" "}
          <kbd>+</kbd> <kbd>−</kbd> speed
        </span>
      </p>
      <Figure panels={panels} />
    </div>
  );
}
