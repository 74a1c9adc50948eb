import { columns } from "../core/columns.ts";
import { InputError, plural, unknownName } from "../core/errors.ts";
import { formatNumber } from "../core/format.ts";
import type { Receipt } from "../host/api-types.ts";
import {
  entrantStatus,
  practiceLogs,
  register,
  type SubmitRequest,
  submit,
} from "../host/client.ts";
import { readable } from "../host/time.ts";
import { indent, print, printJson, tell } from "./output/terminal.ts";

interface Flags {
  readonly token?: string;
  readonly json?: boolean;
}

function tokenOf({ token = process.env.TILTYARD_TOKEN }: Flags): string {
  if (token) return token;
  throw new InputError("give your token in TILTYARD_TOKEN, or with --token.");
}

function receiptLines({ receipt, receivedAt, file, sha256 }: Receipt): string {
  return `Receipt ${receipt}: ${file}, received at ${readable(receivedAt)}\nSHA-256 ${sha256}`;
}

function outcomeLines({ state, delayed, messages, practice }: Receipt): string {
  const states = { received: "It is being checked.", accepted: "Accepted.", rejected: "Rejected." };
  const rows = practice?.instances.map(({ name, score, verdict, reason = "" }) => [
    name,
    formatNumber(score),
    verdict,
    reason,
  ]);
  return [
    delayed
      ? "The host cannot judge it just now. It will try again, and this one is free."
      : states[state],
    messages && indent(messages),
    practice &&
      `Practice score ${formatNumber(practice.score)}\n${indent(columns(rows ?? [], [1]))}`,
    ...(practice?.remarks ?? []),
  ]
    .filter(Boolean)
    .join("\n");
}

export async function runRegister(
  url: string,
  name: string,
  flags: { email?: string },
): Promise<void> {
  const entrant = await register({ ...flags, url, name });
  tell(`Registered ${entrant.name}. Keep this token, which is not shown again, in TILTYARD_TOKEN.`);
  print(entrant.token);
}

export async function runSubmit(
  url: string,
  entry: string,
  flags: Flags & Partial<SubmitRequest>,
): Promise<void> {
  const onReceipt = (receipt: Receipt) => (flags.json ? tell : print)(receiptLines(receipt));
  const receipt = await submit({ ...flags, url, entry, token: tokenOf(flags), onReceipt });
  if (flags.json) printJson(receipt);
  else print(outcomeLines(receipt));
  if (receipt.state === "rejected") {
    throw new InputError("the entry was rejected. It has used none of your submissions.");
  }
}

export async function runStatus(
  url: string,
  receipt: string | undefined,
  flags: Flags,
): Promise<void> {
  const portal = { url, token: tokenOf(flags) };
  const status = await entrantStatus(portal);
  const { name, deadline, barred, submissionsLeft: left, submissions, counting } = status;
  if (receipt !== undefined) {
    const one = submissions.find((own) => own.receipt === receipt);
    if (!one)
      throw unknownName(
        "receipt",
        receipt,
        submissions.map((own) => own.receipt),
      );
    const logs = await practiceLogs({ ...portal, receipt });
    if (flags.json) return printJson({ ...one, logs });
    const printed = Object.entries(logs).map(
      ([key, log]) => `Log of ${key}:\n${indent(log.trimEnd())}`,
    );
    return print([receiptLines(one), outcomeLines(one), ...printed].join("\n"));
  }
  if (flags.json) return printJson(status);
  const quota = left === null ? "" : `, ${plural(left, "submission")} left`;
  print(`${name}: ${barred ?? `deadline ${deadline ? readable(deadline) : "not set"}${quota}.`}`);
  const rows = submissions.map((one) => [
    one.receipt,
    readable(one.receivedAt),
    one.file,
    one.receipt === counting ? "counts" : one.state,
    formatNumber(one.practice?.score ?? null),
  ]);
  if (rows.length > 0)
    print(columns([["receipt", "received", "file", "state", "practice"], ...rows], [4]));
}
