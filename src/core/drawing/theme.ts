/** Colours are `#rrggbb`. */
export interface Theme {
  readonly paper: string;
  readonly ink: string;
  readonly muted: string;
  /** Grid lines and empty cells. */
  readonly faint: string;
  /** Okabe and Ito's colours, which stay apart for colour-blind readers. */
  readonly series: readonly string[];
  readonly good: string;
  readonly bad: string;
}

export const LIGHT: Theme = {
  paper: "#ffffff",
  ink: "#1b1f24",
  muted: "#5c6670",
  faint: "#e4e8ec",
  series: ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#c9bc1f"],
  good: "#009e73",
  bad: "#d55e00",
};

export const DARK: Theme = {
  paper: "#14181d",
  ink: "#e8ecf0",
  muted: "#9aa5b1",
  faint: "#2a313a",
  series: ["#2f8fd8", "#e69f00", "#00b584", "#cc79a7", "#9ad5f7", "#e8702a", "#f0e442"],
  good: "#00b584",
  bad: "#f0803c",
};

export type Rgb = readonly [red: number, green: number, blue: number];

export function rgbOf(colour: string): Rgb {
  const bits = Number.parseInt(colour.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

/** The colour that lies `share` of the way from one to another. */
export function mix(from: string, to: string, share: number): string {
  const target = rgbOf(to);
  const channels = rgbOf(from).map((value, i) => Math.round(value + share * (target[i] - value)));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

export function seriesColour({ series }: Theme, index: number): string {
  return series[index % series.length];
}
