import { encode } from "fast-png";
import { type Picture, pixelsOf } from "../core/drawing/picture.ts";
import type { Shape } from "../core/drawing/sheet.ts";
import { escapeMarkup } from "./markup.ts";

function element(name: string, attributes: Record<string, unknown>, inner?: string): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${escapeMarkup(String(value))}"`);
  return `<${name}${written.join("")}${inner === undefined ? "/>" : `>${inner}</${name}>`}`;
}

function shapeElement(shape: Shape): string {
  if (shape.kind === "path") {
    const { fill = "none", stroke, thickness, opacity, dash } = shape.paint;
    const line = stroke && {
      "stroke-width": thickness,
      "stroke-dasharray": dash?.join(" ") || undefined,
    };
    return element("path", { d: shape.outline, fill, stroke, opacity, ...line });
  }
  if (shape.kind === "text") {
    const { at, text, size, colour, bold, align } = shape;
    const font = { "font-size": size, "font-weight": bold ? "bold" : undefined };
    const attributes = { x: at[0], y: at[1], fill: colour, "text-anchor": align, ...font };
    return element("text", attributes, escapeMarkup(text));
  }
  const [x, y, width, height] = shape.box;
  const { columns, cells } = shape;
  const png = encode({ width: columns, height: cells.length / columns, data: pixelsOf(shape) });
  return element("image", {
    ...{ x, y, width, height },
    preserveAspectRatio: "none",
    // SVG's way to ask that cells stay sharp.
    "image-rendering": "optimizeSpeed",
    href: `data:image/png;base64,${Buffer.from(png).toString("base64")}`,
  });
}

export function toSvg({ width, height, paper, description, shapes }: Picture): string {
  const inner = [
    element("title", {}, escapeMarkup(description)),
    element("rect", { width, height, fill: paper }),
    ...shapes.map(shapeElement),
  ];
  const attributes = {
    xmlns: "http://www.w3.org/2000/svg",
    viewBox: `0 0 ${width} ${height}`,
    width,
    height,
    role: "img",
    "font-family": "DejaVu Sans, Verdana, sans-serif",
    "stroke-linejoin": "round",
  };
  return `${element("svg", attributes, `\n${inner.join("\n")}\n`)}\n`;
}
