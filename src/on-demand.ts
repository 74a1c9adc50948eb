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
/** Serves a contest's portal and API from a folder, and judges what comes in, until it is closed. */
export const host = onDemand(async () => (await import("./host/host.ts")).host);
/** Opens a hosted contest's folder as its organiser, whether or not a host is serving it. */
export const organise = onDemand(
  async () => (await import("./host/organiser/organiser.ts")).organise,
);
/** Joins a hosted contest, and returns the token. */
export const register = onDemand(async () => (await import("./host/client.ts")).register);
/** Sends an entry to a hosted contest, and returns its receipt with its check and practice. */
export const submit = onDemand(async () => (await import("./host/client.ts")).submit);
/** An entrant's deadline and submissions in a hosted contest. */
export const entrantStatus = onDemand(async () => (await import("./host/client.ts")).entrantStatus);
/** What a submission printed in practice. */
export const practiceLogs = onDemand(async () => (await import("./host/client.ts")).practiceLogs);
/** Plays a queue's jobs on this machine until the signal is raised. */
export const worker = onDemand(async () => (await import("./judge/queue/server.ts")).serveQueue);
/** What confines entries on this machine, and how to get the rest. */
export const doctor = async () => (await import("./entries/programs/isolation.ts")).doctor();
