import type { Load } from "../view/data.ts";

const isRead = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
/** Enough for all that is on the screen, so that picking an instance fetches only what is new. */
const MOST_KEPT = 64;
const kept = new Map<string, Promise<unknown>>();

export function embedded(key: string): unknown {
  return JSON.parse(document.getElementById(key)?.textContent ?? "null");
}

async function read(key: string): Promise<unknown> {
  if (!("served" in document.documentElement.dataset)) {
    await isRead;
    return embedded(key);
  }
  const response = await fetch(key).catch(() => {
    throw new Error("the viewer has stopped. Start it again with tiltyard view.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const load = ((...parts) => {
  const key = parts.join("/");
  const resource = kept.get(key) ?? read(key);
  kept.delete(key);
  kept.set(key, resource);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
  return resource;
}) as Load;
