import type { Drawing } from "../../../core/drawing/replay.ts";
import type { Gene } from "../gene.ts";
import { Plans } from "../plans.ts";
import { STEPS } from "../plant.ts";
import { YEARS } from "../trial.ts";
import { growthFilm } from "./growth.ts";
import { History } from "./history.ts";
import { areaPanel, cellsPanel, worldPanel } from "./panels.ts";

const EXAMPLE_GENE = "UURRSUSRSUSRSUSRSUSR";
const MOST_NAMED = 7;

/** Frame 0 is the first sprouts, and each later one is a step. */
function momentOf(frame: number): [year: number, step: number] {
  const year = Math.max(0, Math.ceil(frame / STEPS) - 1);
  return [year, frame - year * STEPS];
}

const drawing: Drawing<{ readonly wrap: boolean }, undefined, undefined> = {
  replay({ options, world: random, entries, watched }) {
    const genes = entries.map(({ data }) => (data as Gene).letters);
    const history = new History(new Plans(genes, options.wrap), random);
    const scores = history.areas[YEARS - 1];
    const largest = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
    const named = [...new Set([watched, ...largest])].slice(0, MOST_NAMED);
    const field = { names: entries.map(({ name }) => name), named, history };
    return {
      score: scores[watched],
      lastFrame: YEARS * STEPS,
      framesPerSecond: 30,
      chapters: history.areas.map((_, year) => (year + 1) * STEPS),
      caption(frame) {
        const [year, step] = momentOf(frame);
        return `Year ${year + 1} of ${YEARS}, step ${step} of ${STEPS}`;
      },
      panels(frame) {
        const [year, step] = momentOf(frame);
        const world = history.at(year, step);
        return [worldPanel(field, world), cellsPanel(field, world), areaPanel(field, year)];
      },
    };
  },

  playground: {
    title: "Type a gene and watch it grow",
    label: "Gene",
    text: (data) => (data as Gene | undefined)?.letters ?? EXAMPLE_GENE,
    film: (text, options) => growthFilm(text, options.wrap),
  },
};

export default drawing;
