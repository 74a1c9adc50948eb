import { onTestFinished, vi } from "vitest";
import { host, register } from "../../dist/index.js";
import { scratch } from "../support/index.ts";

export const GENES = [
  "DSUDSUSUSLRSLDSDUSRS",
  "RRRRSRSRSRSRSRSRSRSR",
  "UURRSUSRSUSRSUSRSUSR",
  "ULDRSULDRSULDRSULDRS",
  "UUSLLSDDSRRSUUSLLSDS",
  "SUSUSUSUSUSUSUSUSUSU",
];
export const PDF = "%PDF-1.4\nHow it was evolved.\n";
export const PLANTS = "contest: plants\npractice-trials: 1\nfinal-trials: 2\n";

export const until = (check) => vi.waitUntil(check, { timeout: 100_000, interval: 25 });

export function formOf(fields) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  return form;
}

/** Calls a host as the holder of `token`. A form is sent as it is, and anything else as JSON. */
export function caller(url, token?) {
  return async (path, body?, headers = {}) => {
    const response = await fetch(url + path, {
      method: body ? "POST" : "GET",
      headers: { ...(token && { Authorization: `Bearer ${token}` }), ...headers },
      body: body instanceof FormData ? body : JSON.stringify(body),
      redirect: "manual",
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get("content-type")?.includes("json");
    const text = bytes.toString();
    return { status: response.status, bytes, text, json: isJson && JSON.parse(text) };
  };
}

/** A running contest with these settings, closed when the test ends. */
export async function hosted(settings, files = {}) {
  const folder = scratch({ "contest.yaml": settings, ...files });
  const notes = [];
  const hosting = await host({ folder, port: 0, workers: 1, onNote: (note) => notes.push(note) });
  onTestFinished(hosting.close);
  const { url } = hosting;

  async function join(name) {
    const { token } = await register({ url, name });
    const call = caller(url, token);
    const send = (fields) => call("/api/submissions", formOf(fields));
    /** Sends, and waits for the check and the practice. */
    async function enter(fields) {
      const sent = await send(fields);
      if (sent.status !== 201) throw new Error(sent.text);
      return until(async () => {
        const { json } = await call(`/api/submissions/${sent.json.receipt}`);
        return (json.state === "rejected" || json.practice || json.delayed) && json;
      });
    }
    return { url, token, call, send, enter };
  }

  const judged = () => until(() => hosting.overview().finals === "judged");
  async function finals() {
    hosting.act({ action: "close" });
    hosting.act({ action: "finals" });
    await judged();
  }
  return { ...hosting, folder, notes, join, judged, finals, guest: caller(url) };
}
