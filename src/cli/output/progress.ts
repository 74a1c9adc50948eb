import { showStatus, tell } from "./terminal.ts";

export function formatDuration(seconds: number): string {
  const whole = Math.ceil(seconds);
  if (whole < 60) return `${whole} s`;
  const minutes = Math.floor(whole / 60);
  return whole < 3600
    ? `${minutes} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Shows the latest of a stream of lines: in place on a terminal, now and then in a log. */
export function statusDisplay(): (line: () => string) => void {
  const [show, pause] = process.stderr.isTTY ? [showStatus, 100] : [tell, 5000];
  let shownAt = process.stderr.isTTY ? -pause : performance.now() - pause / 2;
  return (line) => {
    if (performance.now() - shownAt < pause) return;
    shownAt = performance.now();
    show(line());
  };
}

/** Shows how far a stage is and the time left. */
export function progressDisplay(): (progress: {
  stage: string;
  done: number;
  total: number;
}) => void {
  const show = statusDisplay();
  let start = { stage: "", done: 0, time: 0 };
  return ({ stage, done, total }) => {
    const time = performance.now();
    // The pace counts from here, so that jobs done before a resume do not flatter it.
    if (stage !== start.stage) start = { stage, done, time };
    if (done === total) return;
    const secondsEach = (time - start.time) / 1000 / (done - start.done);
    const left = done > start.done ? `, ${formatDuration(secondsEach * (total - done))} left` : "";
    show(() => `${stage} ${done}/${total} (${Math.floor((100 * done) / total)}%)${left}`);
  };
}
