// A drawing is a list of plain shapes, which the page paints and the command line writes as SVG.
import type { Theme } from "./theme.ts";

export interface Paint {
  readonly fill?: string;
  readonly stroke?: string;
  readonly thickness?: number;
  readonly opacity?: number;
  readonly dash?: readonly number[];
}

export interface Font {
  readonly size?: number;
  readonly colour?: string;
  readonly bold?: boolean;
  readonly align?: "start" | "middle" | "end";
  /** Longer text is cut short. */
  readonly room?: number;
}

/** A grid of cells, row by row, each an index into `colours`. */
export interface Raster {
  readonly columns: number;
  readonly cells: ArrayLike<number>;
  readonly colours: readonly string[];
}

export type Point = readonly [x: number, y: number];
export type Box = readonly [x: number, y: number, width: number, height: number];

export type Shape =
  /** `outline` is SVG path data. */
  | { readonly kind: "path"; outline: string; readonly paint: Paint }
  /** `at` is on the baseline. */
  | ({ readonly kind: "text"; readonly at: Point; readonly text: string } & Required<
      Omit<Font, "room">
    >)
  | ({ readonly kind: "raster"; readonly box: Box } & Raster);

export const TEXT_SIZE = 12;
export const LINE_HEIGHT = 18;
/** Of a letter, as a share of the font's size. Generous, because the font is the reader's. */
const LETTER_WIDTH = 0.6;
/** From the middle of a line of text down to its baseline. */
const BASELINE = 0.35;

export function textWidth(text: string, size = TEXT_SIZE): number {
  const capitals = text.match(/[A-Z]/g)?.length ?? 0;
  return (text.length + 0.2 * capitals) * size * LETTER_WIDTH;
}

/** Part of a drawing, with an origin and a width of its own, and as much height as is used. */
export class Sheet {
  readonly theme: Theme;
  readonly width: number;
  readonly shapes: Shape[];
  private readonly origin: Point;

  constructor(theme: Theme, width: number, shapes: Shape[] = [], origin: Point = [0, 0]) {
    this.theme = theme;
    this.width = width;
    this.shapes = shapes;
    this.origin = origin;
  }

  within(x: number, y: number, width = this.width - x): Sheet {
    return new Sheet(this.theme, width, this.shapes, this.place([x, y]));
  }

  line(points: readonly Point[], paint: Paint): void {
    if (points.length > 0) this.path(this.through(points), paint);
  }

  polygon(points: readonly Point[], paint: Paint): void {
    if (points.length > 0) this.path(`${this.through(points)}Z`, paint);
  }

  rect([x, y, width, height]: Box, paint: Paint): void {
    const [across, down] = [rounded(width), rounded(height)];
    this.path(`M${this.place([x, y])}h${across}v${down}h${-across}Z`, paint);
  }

  circle([x, y]: Point, radius: number, paint: Paint): void {
    const r = rounded(radius);
    const half = (across: number) => `a${r},${r} 0 1 0 ${across},0`;
    this.path(`M${this.place([x - r, y])}${half(2 * r)}${half(-2 * r)}Z`, paint);
  }

  /** One line of text, whose middle is at the height of the point. */
  text([x, y]: Point, given: string, font: Font = {}): void {
    const { size = TEXT_SIZE, colour = this.theme.ink, bold = false, align = "start" } = font;
    // Names are the users', and XML has no place for control characters or half a pair.
    let text = given.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\ufffe\uffff]/gu, " ");
    const share = (font.room ?? Infinity) / textWidth(text, size);
    if (share < 1) {
      const letters = [...text];
      text = `${letters.slice(0, Math.max(0, Math.floor(share * letters.length) - 1)).join("")}…`;
    }
    const at = this.place([x, y + BASELINE * size]);
    this.shapes.push({ kind: "text", at, text, size, colour, bold, align });
  }

  raster([x, y, width, height]: Box, raster: Raster): void {
    this.shapes.push({ kind: "raster", box: [...this.place([x, y]), width, height], ...raster });
  }

  private place([x, y]: Point): Point {
    return [rounded(this.origin[0] + x), rounded(this.origin[1] + y)];
  }

  private through(points: readonly Point[]): string {
    return `M${points.map((point) => this.place(point)).join(" ")}`;
  }

  /** Shapes in a row that share a paint become one path, so thousands cost little. */
  private path(outline: string, paint: Paint): void {
    const last = this.shapes.at(-1);
    if (last?.kind === "path" && last.paint === paint) last.outline += outline;
    else this.shapes.push({ kind: "path", outline, paint });
  }
}

function rounded(value: number): number {
  return Math.round(100 * value) / 100;
}
