// Every map gets a fresh memory, of which the stack's 8 MiB is mostly never touched. V8 counts it
// all the same, and collects garbage every few maps, which costs five times the play of a quick
// entry. It does not count shared memory. So we mark the memory shared, and collect by the clock.

const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
const SHARED = 2;
const ATOMIC_PREFIX = 0xfe;
const WAIT_OPCODES = [1, 2];

/** On shared memory these would sleep, out of reach of the CPU limit. A false alarm only costs speed. */
function mayWait(module: Uint8Array): boolean {
  return module.some(
    (byte, i) => byte === ATOMIC_PREFIX && WAIT_OPCODES.includes(module[i + 1] & 0x7f),
  );
}

/** A copy of a module, as our linker writes it, whose one memory is marked shared. */
export function withSharedMemory(module: Uint8Array): Uint8Array<ArrayBuffer> {
  const copy = new Uint8Array(module);
  if (mayWait(module)) return copy;
  for (let at = HEADER_BYTES; at < copy.length; ) {
    const section = copy[at++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      size |= (copy[at] & 0x7f) << shift;
      more = copy[at++] > 0x7f;
    }
    // The section holds the number of memories, then the first one's flags.
    if (section === MEMORY_SECTION) copy[at + 1] |= SHARED;
    at += size;
  }
  return copy;
}

/** An entry can dirty at most a few hundred MiB in this time. */
const COLLECT_EVERY_MILLISECONDS = 100;
let collectedAt = performance.now();

/** Frees the memories of finished maps. Workers run with `--expose-gc` for this. */
export function releaseMemories(): void {
  if (performance.now() - collectedAt < COLLECT_EVERY_MILLISECONDS) return;
  globalThis.gc?.();
  collectedAt = performance.now();
}
