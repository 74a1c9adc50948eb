// A learner's strongest rules: a row each, with a bar for where it applies along each feature.
import { paragraph } from "../../../core/drawing/labels.ts";
import type { Panel } from "../../../core/drawing/picture.ts";
import { seriesColour } from "../../../core/drawing/theme.ts";
import { plural } from "../../../core/errors.ts";
import type { Region } from "./record.ts";
import { type Moment, stateOf } from "./scenes.ts";

const ROW_HEIGHT = 16;
const HEAD_HEIGHT = 18;
const ACTION_WIDTH = 62;
const MOST_FEATURES = 40;

export function applies({ ranges }: Region, moment: Moment): boolean {
  const state = stateOf(moment);
  return moment.stage.features.every((_, i) => {
    const range = ranges[i];
    return !range || (state[i] >= range[0] && state[i] <= range[1]);
  });
}

export function rulesPanel(moment: Moment): Panel | undefined {
  const { stage, portrait } = moment;
  if (!portrait?.strongest.length || stage.features.length > MOST_FEATURES) return undefined;
  const { strongest, rules } = portrait;
  return {
    title: `The strongest ${strongest.length} of ${plural(rules, "rule")}`,
    isMain: stage.kind === "multiplexer",
    draw(sheet) {
      const { faint, ink, muted } = sheet.theme;
      const width = (sheet.width - ACTION_WIDTH) / stage.features.length;
      const bottom = HEAD_HEIGHT + strongest.length * ROW_HEIGHT;
      const at = (feature: number, value: number) => {
        const [low, high] = stage.ranges[feature];
        const share = Math.max(0, Math.min(1, (value - low) / (high - low)));
        return ACTION_WIDTH + width * (feature + 0.88 * share);
      };
      for (const [row, rule] of strongest.entries()) {
        const y = HEAD_HEIGHT + row * ROW_HEIGHT;
        const bold = applies(rule, moment);
        sheet.text([0, y + 5], stage.actions[rule.action], {
          size: 11,
          bold,
          colour: bold ? ink : muted,
        });
        for (const [i, whole] of stage.ranges.slice(0, stage.features.length).entries()) {
          sheet.rect([at(i, whole[0]), y, 0.88 * width, 10], { fill: faint });
          const [from, to] = (rule.ranges[i] ?? whole).map((end) => at(i, end));
          const paint = { fill: seriesColour(sheet.theme, rule.action), opacity: bold ? 1 : 0.5 };
          sheet.rect([from, y, Math.max(1.5, to - from), 10], paint);
        }
      }
      for (const [i, name] of stage.features.entries()) {
        const label = width < 64 ? name.replace(/^(\w)\w* (\d+)$/, "$1$2") : name;
        if (width > 19)
          sheet.text([at(i, -Infinity), 6], label, { size: 10, colour: muted, room: width });
        const now = at(i, stateOf(moment)[i]);
        sheet.rect([now - 0.5, HEAD_HEIGHT - 3, 1, bottom - HEAD_HEIGHT + 1], { fill: ink });
      }
      const note =
        "Bars show where a rule applies, and lines the state. Those that apply now are bold.";
      return paragraph(sheet, bottom + 2, note, { colour: muted });
    },
  };
}
