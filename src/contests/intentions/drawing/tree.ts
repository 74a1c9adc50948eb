// One intention's goal-plan tree, opened along the way to where it stands.
import { legend } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import { type Paint, type Point, type Sheet, textWidth } from "../../../core/drawing/sheet.ts";
import {
  ACTION,
  childrenOf,
  conditionOf,
  type Forest,
  GOAL,
  literalText,
  PLAN,
} from "../forest.ts";
import { ACHIEVED } from "../rulebook.ts";
import type { Run } from "../run.ts";

const ROWS = 17;
const ROW_HEIGHT = 19;
const INDENT = 14;
const DEEPEST_INDENT = 9;

interface Row {
  readonly node: number;
  readonly depth: number;
}

function outline(forest: Forest, root: number, anchor: number): Row[] {
  const isSmall = forest.end[root] - root <= ROWS;
  const rows: Row[] = [];
  const visit = (node: number, depth: number) => {
    rows.push({ node, depth });
    const isOnTheWay = node <= anchor && anchor < forest.end[node];
    const isOpen = isSmall || isOnTheWay || forest.parent[node] === anchor;
    if (isOpen) for (const child of childrenOf(forest, node)) visit(child, depth + 1);
  };
  visit(root, 0);
  const wanted = rows.findIndex(({ node }) => node === anchor) - Math.floor(ROWS / 3);
  const first = Math.max(0, Math.min(wanted, rows.length - ROWS));
  return rows.slice(first, first + ROWS);
}

function drawNode(sheet: Sheet, kind: number, [x, y]: Point, paint: Paint): void {
  if (kind === GOAL) sheet.circle([x, y], 5.5, paint);
  else if (kind === ACTION) sheet.rect([x - 4.5, y - 4.5, 9, 9], paint);
  else {
    const corners = [0, 1, 2, 3].map((i) => (i * Math.PI) / 2);
    sheet.polygon(
      corners.map((turn) => [x + 6 * Math.cos(turn), y + 6 * Math.sin(turn)]),
      paint,
    );
  }
}

export function treePanel({ state, moves }: Run, intention: number): Panel {
  const { forest, owner } = state.rulebook;
  const root = forest.roots[intention];
  const next = state.next[intention];
  const played = moves.filter((move) => owner[move] === intention);
  const anchor = next >= 0 ? next : (played.at(-1) ?? root);
  const isBlocked = next >= 0 && state.findMoves(intention) === 0;
  const isUsed = (node: number) =>
    (node === root && next === ACHIEVED) ||
    played.some((move) => node <= move && move < forest.end[node]);
  return {
    title: `The tree of ${forest.names[root]}`,
    draw(sheet) {
      const { paper, muted, good, bad, series, ink } = sheet.theme;
      const paints = {
        entered: { fill: good },
        next: { fill: series[0] },
        blocked: { fill: series[1] },
        untried: { fill: paper, stroke: muted },
      };
      const rows = outline(forest, root, anchor);
      const hidden = Math.max(0, Math.max(...rows.map(({ depth }) => depth)) - DEEPEST_INDENT);
      const at = ({ depth }: Row, i: number): Point => [
        7 + INDENT * Math.max(0, depth - hidden),
        (i + 0.5) * ROW_HEIGHT,
      ];
      const branch = { stroke: muted, opacity: 0.5 };
      for (const [i, row] of rows.entries()) {
        const [x, y] = at(row, i);
        const above = rows.findIndex(({ node }) => node === forest.parent[row.node]);
        const corner: Point = [x - INDENT, y];
        if (x > INDENT)
          sheet.line(
            [[corner[0], Math.max(0, (above + 0.5) * ROW_HEIGHT)], corner, [x, y]],
            branch,
          );
      }
      for (const [i, row] of rows.entries()) {
        const { node } = row;
        const [x, y] = at(row, i);
        const paint =
          node === next
            ? paints[isBlocked ? "blocked" : "next"]
            : paints[isUsed(node) ? "entered" : "untried"];
        drawNode(sheet, forest.kind[node], [x, y], paint);
        const font = { bold: node === next, colour: paint === paints.untried ? muted : ink };
        sheet.text([x + 11, y], forest.names[node], { ...font, room: sheet.width - x - 24 });
        const isAhead =
          node === next || (forest.kind[node] === PLAN && forest.parent[node] === next);
        const unmet = [...conditionOf(forest, node)].filter((literal) => !state.truth[literal]);
        const start = x + 20 + 1.1 * textWidth(forest.names[node]);
        if (isAhead && forest.kind[node] !== GOAL && unmet.length > 0 && start < sheet.width - 50) {
          const needs = `needs ${unmet.map((literal) => literalText(forest, literal)).join(" ")}`;
          sheet.text([start, y], needs, { colour: bad, room: sheet.width - start });
        }
      }
      const top = ROWS * ROW_HEIGHT + 6;
      for (const [kind, label] of ["goal", "plan", "action"].entries()) {
        drawNode(sheet, kind, [9 + 70 * kind, top + 9], paints.untried);
        sheet.text([20 + 70 * kind, top + 9], label);
      }
      const keys = Object.entries(paints).map(([label, paint]) => ({ label, paint }));
      return legend(sheet, top + 18, keys.slice(0, -1));
    },
  };
}
