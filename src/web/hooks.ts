import { useEffect, useState } from "preact/hooks";
import { DARK, LIGHT, type Theme } from "../core/drawing/theme.ts";

export interface Awaited<Value> {
  /** The latest answer, which stays until the next one comes so that the page does not jump. */
  readonly value?: Value;
  readonly error?: string;
  readonly isStale: boolean;
}

export function sentence(error: unknown): string {
  const { message } = error as Error;
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** The result of `work`, which starts again whenever `key` changes. */
export function useAwaited<Value>(key: string, work: () => Promise<Value>): Awaited<Value> {
  const [answer, setAnswer] = useState<{ key?: string; value?: Value; error?: string }>({});
  useEffect(() => {
    let isWanted = true;
    work().then(
      (value) => isWanted && setAnswer({ key, value }),
      (error) => isWanted && setAnswer({ key, error: sentence(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [key]);
  return { ...answer, isStale: answer.key !== key };
}

const darkness = matchMedia("(prefers-color-scheme: dark)");

export function useTheme(): Theme {
  const [isDark, setDark] = useState(darkness.matches);
  useEffect(() => {
    const follow = () => setDark(darkness.matches);
    darkness.addEventListener("change", follow);
    return () => darkness.removeEventListener("change", follow);
  }, []);
  return isDark ? DARK : LIGHT;
}

/** The address's `#` part, so that a link or a reload leads to the same replay. */
export function useAddress(): [URLSearchParams, (next: Record<string, string>) => void] {
  const [hash, setHash] = useState(location.hash.slice(1));
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash.slice(1))), []);
  return [
    new URLSearchParams(hash),
    (next) => {
      location.hash = String(new URLSearchParams(next));
    },
  ];
}
