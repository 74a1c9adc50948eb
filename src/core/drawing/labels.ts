import { type Font, LINE_HEIGHT, type Paint, type Sheet, textWidth } from "./sheet.ts";

export interface Key {
  readonly label: string;
  readonly paint: Paint;
  /** A square if left out. */
  readonly mark?: "line" | "dot";
}

const MARK_WIDTH = 20;
const KEY_GAP = 12;

/** Explains marks, in as many lines from `top` as it takes. Returns where they end. */
export function legend(sheet: Sheet, top: number, keys: readonly Key[]): number {
  let x = 0;
  let y = top + LINE_HEIGHT / 2;
  for (const { label, paint, mark } of keys) {
    const width = MARK_WIDTH + textWidth(label);
    if (x > 0 && x + width > sheet.width) [x, y] = [0, y + LINE_HEIGHT];
    if (mark === "line") {
      sheet.line(
        [
          [x, y],
          [x + 15, y],
        ],
        paint,
      );
    } else if (mark === "dot") sheet.circle([x + 9, y], 4.5, paint);
    else sheet.rect([x + 4, y - 5.5, 11, 11], paint);
    sheet.text([x + MARK_WIDTH, y], label, { room: sheet.width - MARK_WIDTH });
    x += width + KEY_GAP;
  }
  return y + LINE_HEIGHT / 2;
}

/** Text broken into lines from `top`. Returns where they end. */
export function paragraph(sheet: Sheet, top: number, text: string, font: Font = {}): number {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer) <= sheet.width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  for (const [i, line] of lines.entries()) {
    sheet.text([0, top + (i + 0.5) * LINE_HEIGHT], line, { room: sheet.width, ...font });
  }
  return top + lines.length * LINE_HEIGHT;
}
