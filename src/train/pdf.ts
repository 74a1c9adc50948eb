import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import { compose, type Panel } from "../core/drawing/picture.ts";
import type { Shape } from "../core/drawing/sheet.ts";
import { LIGHT } from "../core/drawing/theme.ts";
import type { Block, Paper } from "../core/paper.ts";

type Pdf = PDFKit.PDFDocument;

const MARGIN = 60;
const WIDTH = 595.28 - 2 * MARGIN;
const NAME_WIDTH = 115;
/** Charts are laid out for a screen this wide, which gives two columns, and then scaled down. */
const CHARTS_WIDTH = 760;

function makeRoom(pdf: Pdf, height: number): void {
  if (pdf.y + height > pdf.page.maxY()) pdf.addPage();
}

function paint(pdf: Pdf, shape: Shape): void {
  if (shape.kind === "text") {
    const { text, at, size, bold, colour, align } = shape;
    pdf.font(bold ? "Helvetica-Bold" : "Helvetica", size).fillColor(colour);
    const shift = { start: 0, middle: 0.5, end: 1 }[align] * pdf.widthOfString(text);
    pdf.text(text, at[0] - shift, at[1], { baseline: "alphabetic", lineBreak: false });
  } else if (shape.kind === "path") {
    const { fill, stroke, thickness = 1, opacity = 1, dash } = shape.paint;
    pdf.save().opacity(opacity).lineWidth(thickness).lineJoin("round");
    if (dash?.length) pdf.dash(dash[0], { space: dash[1] });
    if (fill) pdf.path(shape.outline).fill(fill);
    if (stroke) pdf.path(shape.outline).stroke(stroke);
    pdf.restore();
  }
}

function setCharts(pdf: Pdf, charts: readonly Panel[]): void {
  const { shapes, height } = compose(charts, { theme: LIGHT, width: CHARTS_WIDTH });
  const scale = WIDTH / CHARTS_WIDTH;
  makeRoom(pdf, scale * height);
  const top = pdf.y;
  pdf.save().translate(MARGIN, top).scale(scale);
  for (const shape of shapes) paint(pdf, shape);
  pdf.restore();
  pdf.y = top + scale * height;
}

function setRow(pdf: Pdf, name: string, meaning: string): void {
  const room = { width: WIDTH - NAME_WIDTH };
  makeRoom(pdf, pdf.font("Helvetica", 9).heightOfString(meaning, room));
  const top = pdf.y;
  pdf.font("Helvetica-Bold").text(name, MARGIN, top, { lineBreak: false });
  pdf.font("Helvetica").text(meaning, MARGIN + NAME_WIDTH, top, room);
  pdf.y += 2;
}

function setBlock(pdf: Pdf, block: Block): void {
  const write = (text: string) => pdf.text(text, MARGIN, pdf.y, { width: WIDTH, lineGap: 1.5 });
  pdf.fillColor(LIGHT.ink);
  if ("heading" in block) {
    pdf.y += 8;
    makeRoom(pdf, 80);
    pdf.font("Helvetica-Bold", 13);
    write(block.heading);
  } else if ("text" in block) {
    pdf.font("Helvetica", 10);
    write(block.text);
  } else if ("code" in block) {
    pdf.font("Courier", 8);
    write(block.code);
  } else if ("table" in block) {
    for (const [name, meaning] of block.table) setRow(pdf, name, meaning);
  } else {
    setCharts(pdf, block.charts);
  }
  pdf.y += 6;
}

export function toPdf({ title, blocks }: Paper): Promise<Uint8Array> {
  // A fixed date, so that the same run gives the same bytes.
  const info = { Title: title, Creator: "Tiltyard", CreationDate: new Date(0) };
  const pdf = new PdfDocument({ size: "A4", margin: MARGIN, info });
  pdf.font("Helvetica-Bold", 19).text(title).moveDown(0.4);
  for (const block of blocks) setBlock(pdf, block);
  pdf.end();
  return buffer(pdf);
}
