import { createRequire } from "node:module";
import { Resvg } from "@resvg/resvg-js";

/** Two pixels to a unit, so that text is sharp on dense screens and in print. */
const ZOOM = 2;

// The package's own fonts, so that a picture is the same on a server that has none.
const fontFiles = ["DejaVuSans", "DejaVuSans-Bold"].map((name) =>
  createRequire(import.meta.url).resolve(`dejavu-fonts-ttf/ttf/${name}.ttf`),
);

export function toPng(svg: string): Uint8Array {
  const font = { fontFiles, loadSystemFonts: false };
  return new Resvg(svg, { font, fitTo: { mode: "zoom", value: ZOOM } }).render().asPng();
}
