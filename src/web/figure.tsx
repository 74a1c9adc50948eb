import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { compose, type Panel, type Picture, pixelsOf } from "../core/drawing/picture.ts";
import type { Shape } from "../core/drawing/sheet.ts";
import { useTheme } from "./hooks.ts";

const FONT = getComputedStyle(document.documentElement).fontFamily;

function paintShape(context: CanvasRenderingContext2D, shape: Shape): void {
  context.globalAlpha = (shape.kind === "path" && shape.paint.opacity) || 1;
  if (shape.kind === "path") {
    const { fill, stroke, thickness = 1, dash = [] } = shape.paint;
    const path = new Path2D(shape.outline);
    if (fill) Object.assign(context, { fillStyle: fill }).fill(path);
    context.setLineDash(dash);
    if (stroke) Object.assign(context, { strokeStyle: stroke, lineWidth: thickness }).stroke(path);
  } else if (shape.kind === "text") {
    context.font = `${shape.bold ? 600 : 400} ${shape.size}px ${FONT}`;
    context.textAlign = shape.align === "middle" ? "center" : shape.align;
    context.fillStyle = shape.colour;
    context.fillText(shape.text, ...shape.at);
  } else {
    const image = new ImageData(pixelsOf(shape), shape.columns);
    const cells = new OffscreenCanvas(image.width, image.height);
    cells.getContext("2d")?.putImageData(image, 0, 0);
    // Cells are blended along a side where they are smaller than a pixel, and else stay sharp.
    const [across, down] = shape.box.slice(2).map((length) => Math.ceil(length * devicePixelRatio));
    const fitted = new OffscreenCanvas(Math.min(across, cells.width), Math.min(down, cells.height));
    fitted.getContext("2d")?.drawImage(cells, 0, 0, fitted.width, fitted.height);
    context.imageSmoothingEnabled = false;
    context.drawImage(fitted, ...shape.box);
  }
}

function paint(canvas: HTMLCanvasElement, { width, height, shapes, description }: Picture): void {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  canvas.ariaLabel = description;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineJoin = "round";
  for (const shape of shapes) paintShape(context, shape);
}

/** Panels, laid out afresh for the width that there is, so that their text never shrinks. */
export function Figure({ panels }: { readonly panels: readonly Panel[] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [width, setWidth] = useState(0);
  const theme = useTheme();
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (canvas.current && width > 0)
      paint(canvas.current, compose(panels, { theme, width, margin: 2 }));
  }, [panels, theme, width]);
  return <canvas ref={canvas} role="img" />;
}
