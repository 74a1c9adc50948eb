import { type Raster, type Shape, Sheet } from "./sheet.ts";
import { rgbOf, type Theme } from "./theme.ts";

export interface Panel {
  readonly title: string;
  /** Where it goes on a wide page: in the broad column, or else in the narrow one beside it. */
  readonly isMain?: boolean;
  /** Returns the height that it used. */
  draw(sheet: Sheet): number;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  readonly paper: string;
  /** For those who cannot see it. */
  readonly description: string;
  readonly shapes: readonly Shape[];
}

export interface Layout {
  readonly theme: Theme;
  readonly width: number;
  readonly margin?: number;
  readonly heading?: string;
}

const NARROWEST_FOR_TWO_COLUMNS = 760;
const MAIN_SHARE = 0.6;
const GAP = 28;
const TITLE_HEIGHT = 26;
const HEADING_HEIGHT = 36;

/** Lays panels out in two columns, or in one where that is all there is room for. */
export function compose(panels: readonly Panel[], layout: Layout): Picture {
  const { theme, width, margin = 0, heading } = layout;
  const whole = new Sheet(theme, width);
  const page = whole.within(margin, margin, width - 2 * margin);
  if (heading) page.text([0, 9], heading, { size: 15, bold: true, room: page.width / 1.1 });

  const hasMain = panels.some((panel) => panel.isMain);
  const isSplit = width >= NARROWEST_FOR_TWO_COLUMNS && panels.length > 1;
  const first = isSplit
    ? Math.round((page.width - GAP) * (hasMain ? MAIN_SHARE : 0.5))
    : page.width;
  const top = heading ? HEADING_HEIGHT : 0;
  const columns = [
    { x: 0, width: first, y: top },
    { x: first + GAP, width: page.width - first - GAP, y: top },
  ];
  for (const [i, panel] of panels.entries()) {
    const side = hasMain ? Number(!panel.isMain) : i % 2;
    const column = columns[isSplit ? side : 0];
    const font = { size: 13, bold: true, room: column.width / 1.05 };
    page.text([column.x, column.y + 9], panel.title, font);
    const height = panel.draw(page.within(column.x, column.y + TITLE_HEIGHT, column.width));
    column.y += TITLE_HEIGHT + height + GAP / 2;
  }
  return {
    width,
    height: Math.ceil(Math.max(...columns.map(({ y }) => y)) + 2 * margin),
    paper: theme.paper,
    description: [heading ?? [], panels.map((panel) => panel.title)].flat().join(". "),
    shapes: whole.shapes,
  };
}

/** Four bytes a cell: red, green, blue and opacity. */
export function pixelsOf({ cells, colours }: Raster): Uint8ClampedArray<ArrayBuffer> {
  const bytes = Uint8Array.from(colours.flatMap((colour) => [...rgbOf(colour), 255]));
  const palette = new Uint32Array(bytes.buffer);
  const pixels = new Uint32Array(cells.length);
  for (let cell = 0; cell < cells.length; cell++) pixels[cell] = palette[cells[cell]];
  return new Uint8ClampedArray(pixels.buffer);
}
