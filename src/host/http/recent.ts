/** A value is kept for this many times as long as it took to make. */
const LIFETIMES = 20;

/**
 * For what grows with the number of entrants and is read by all of them. However often it is
 * asked for, making it takes a twentieth of the server's time at most, and a small one is fresh.
 */
export function recent<Value>(make: () => Value): () => Value {
  let kept: { value: Value; until: number } | undefined;
  return () => {
    const start = performance.now();
    if (!kept || start > kept.until) {
      const value = make();
      kept = { value, until: start + LIFETIMES * (performance.now() - start) };
    }
    return kept.value;
  };
}
