// Library calls whose code loads when they are first made, so that importing Tiltyard stays quick.

function onDemand<Request, Result>(
  load: () => Promise<(request: Request) => Promise<Result>>,
): (request: Request) => Promise<Result> {
  return async (request) => (await load())(request);
}

/** Holds two runs against each other on the instances that they share, or says why it cannot. */
export const compare = onDemand(async () => (await import("./analysis/compare.ts")).compare);
/** Plays a run again from its folder, and lists each entry, instance or score that was altered. */
export const verify = onDemand(async () => (await import("./analysis/verify.ts")).verify);
/** Serves the page of a run or a training folder on loopback until it is closed. */
export const view = onDemand(async () => (await import("./view/server.ts")).view);
/** The same page as the text of one HTML file, which works offline. */
export const exportPage = onDemand(async () => (await import("./view/page.ts")).exportPage);
/** The bytes of a PNG or SVG file: a frame of a replay, the board, an entry's scores, or curves. */
export const picture = onDemand(async () => (await import("./view/picture.ts")).picture);
/** Plays what a study file describes, or the part not yet played, and writes its tables and plots. */
export const study = onDemand(async () => (await import("./study/study.ts")).study);
