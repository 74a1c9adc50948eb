import { InputError, quote } from "../core/errors.ts";

const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600 };
const PART = /(\d*\.?\d+)\s*(?:(s)(?:ec(?:ond)?s?)?|(m)(?:in(?:ute)?s?)?|(h)(?:(?:ou)?rs?)?)\s*/g;

/** Seconds, from a number of them or from text such as `90s`, `10m` or `1h 30min`. */
export function parseDuration(given: number | string): number {
  let seconds = 0;
  const rest = (typeof given === "number" ? `${given}s` : given)
    .trim()
    .toLowerCase()
    .replace(PART, (_, amount, s, m, h) => {
      seconds += Number(amount) * UNIT_SECONDS[s ?? m ?? h];
      return "";
    });
  if (rest === "" && seconds > 0) return seconds;
  throw new InputError(`time must be like 30s, 10m or 1h30m, not ${quote(String(given))}.`);
}
