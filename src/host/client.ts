// An entrant's side of the JSON API.
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, quote } from "../core/errors.ts";
import type { ContestInfo, EntrantStatus, Logs, Receipt } from "./api-types.ts";
import { checkSize, fileAt, parcelOf } from "./parcel.ts";

export interface PortalRequest {
  /** The portal's address. */
  readonly url: string;
  readonly token?: string;
  readonly signal?: AbortSignal;
}

export interface SubmitRequest extends PortalRequest {
  /** A file, a folder or a `docker save` archive; or a short entry itself, such as a gene. */
  readonly entry: string;
  readonly paper?: string;
  readonly kind?: string;
  /** Agrees to the contest's `consent`. */
  readonly consent?: boolean;
  /** Lets the entry be published wherever it is placed. */
  readonly share?: boolean;
  /** `false` returns at the receipt, without waiting for the check and the practice. */
  readonly wait?: boolean;
  readonly onReceipt?: (receipt: Receipt) => void;
}

const POLL_MILLISECONDS = { first: 50, longest: 2000 };

async function call<Answer>(
  { url, token, signal }: PortalRequest,
  path: string,
  body?: FormData | string,
): Promise<Answer> {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new InputError(`${quote(url)} is not an address. It starts with https:// or http://.`);
  }
  if (token !== undefined && !/^\w+$/.test(token.trim()))
    throw new InputError("that is not a token.");
  const response = await fetch(new URL(`/api/${path}`, url), {
    method: body === undefined ? "GET" : "POST",
    headers: token === undefined ? {} : { Authorization: `Bearer ${token.trim()}` },
    // A token goes to the address that was given and nowhere else.
    redirect: "error",
    body,
    signal,
  }).catch((error: Error) => {
    signal?.throwIfAborted();
    const cause = (error.cause as Error | undefined)?.message || error.message;
    const again =
      body instanceof FormData ? " Send it again: the same submission counts once." : "";
    throw new InputError(`there is no answer from ${url} (${cause}).${again}`);
  });
  const answer = await response.json().catch(() => undefined);
  if (response.ok && answer) return answer;
  throw new InputError(
    answer?.error ?? `${url} answers ${response.status}, and not as a Tiltyard host.`,
  );
}

export function register(
  request: PortalRequest & { readonly name: string; readonly email?: string },
): Promise<{ name: string; token: string }> {
  return call(request, "entrants", JSON.stringify({ name: request.name, email: request.email }));
}

export function entrantStatus(request: PortalRequest): Promise<EntrantStatus> {
  return call(request, "me");
}

export function practiceLogs(request: PortalRequest & { readonly receipt: string }): Promise<Logs> {
  return call(request, `submissions/${encodeURIComponent(request.receipt)}/logs`);
}

async function formOf(request: SubmitRequest, contest: ContestInfo): Promise<FormData> {
  const { entry, paper, kind, consent, share } = request;
  const isTyped =
    /^[a-z]{10,}$/i.test(entry) && contest.accept.includes("data") && !existsSync(entry);
  const parcel = isTyped ? {} : await parcelOf(entry, contest.paper !== "");
  if (paper) parcel.paper = await fileAt(paper);
  const form = new FormData();
  for (const [name, value] of Object.entries({ kind, consent, share, text: isTyped && entry })) {
    if (value) form.set(name, String(value));
  }
  for (const part of ["entry", "paper"] as const) {
    const file = parcel[part];
    if (!file) continue;
    checkSize(contest.mostBytes, part, file.name, file.size);
    form.set(part, file);
  }
  return form;
}

/** Sends an entry, and waits until it is rejected, has practised, or is delayed by the host. */
export async function submit(request: SubmitRequest): Promise<Receipt> {
  const [contest, { barred, submissionsLeft }] = await Promise.all([
    call<ContestInfo>(request, "contest"),
    entrantStatus(request),
  ]);
  // Told before a long upload. With none left it is still sent, as it may repeat the last one.
  if (barred && submissionsLeft !== 0) throw new InputError(barred);
  let receipt = await call<Receipt>(request, "submissions", await formOf(request, contest));
  request.onReceipt?.(receipt);
  const isSettled = () => receipt.state === "rejected" || receipt.delayed || receipt.practice;
  for (let pause = POLL_MILLISECONDS.first; request.wait !== false && !isSettled(); pause *= 1.3) {
    await sleep(Math.min(pause, POLL_MILLISECONDS.longest), undefined, { signal: request.signal });
    receipt = await call(request, `submissions/${receipt.receipt}`);
  }
  return receipt;
}
