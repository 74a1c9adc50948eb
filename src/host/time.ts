import { DateTime } from "luxon";
import { InputError, type Place, quote } from "../core/errors.ts";

const MOMENT =
  /^(\d{4}-\d\d-\d\d)(?:[ T]+(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;

/** Milliseconds since 1970. The time is in `zone` unless it has an offset; a date means its end. */
export function parseMoment(text: string, zone: string, place?: Place): number {
  const refuse = (cause: string) => new InputError(`${quote(text)} ${cause}`, place);
  const [, date, time, offset = ""] = MOMENT.exec(text.trim()) ?? [];
  const local = time ? `${date}T${time.replace(/^\d:/, "0$&")}` : `${date}`;
  const moment = DateTime.fromISO(local + offset, { zone });
  if (!moment.isValid) throw refuse("is not a time. Write it as 2030-03-01 17:00.");
  if (!time) return moment.endOf("day").toMillis();
  const isSkipped = moment.hour !== DateTime.fromISO(local, { zone: "utc" }).hour;
  if (!offset && (isSkipped || moment.getPossibleOffsets().length > 1)) {
    throw refuse(`falls where the clocks change in ${zone}. Add its offset, as in +01:00.`);
  }
  return moment.toMillis();
}

/** ISO 8601 with the zone's offset, which is how the API and the files give every time. */
export function isoIn(zone: string, moment: number): string {
  return DateTime.fromMillis(moment, { zone }).toISO() as string;
}

/** What `isoIn` gives, for people. */
export function readable(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 19)} UTC${iso.slice(23).replace("Z", "")}`;
}
