import type { Log } from "../log.ts";

/** Ends an entry from inside one of its imports. */
export class Stopped extends Error {}

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const CHARACTER_DEVICE = 2;
const FDSTAT_BYTES = 24;
const NULL_GUARD = 0x5ca1ab1e;

type Call = (...parameters: number[]) => unknown;

function isOutput(descriptor: number): boolean {
  return descriptor === 1 || descriptor === 2;
}

/** All that a C entry can reach: a log to print to, and a clock that stands at 0. */
export class Sandbox {
  /** Whether `malloc` has returned NULL. */
  wasRefusedMemory = false;
  private memory?: WebAssembly.Memory;
  private readonly log: Log;

  constructor(log: Log) {
    this.log = log;
  }

  start(module: WebAssembly.Module): WebAssembly.Exports {
    const calls = this.systemCalls();
    const { exports } = new WebAssembly.Instance(module, {
      // Every other system call fails as if its file, socket or folder were not open.
      wasi_snapshot_preview1: new Proxy(calls, {
        get: (_, name: string) => (Object.hasOwn(calls, name) ? calls[name] : () => BAD_DESCRIPTOR),
      }),
      tiltyard: {
        refused: () => {
          this.wasRefusedMemory = true;
          this.checkNullGuard();
        },
      },
    });
    this.memory = exports.memory as WebAssembly.Memory;
    this.view().setInt32(0, NULL_GUARD);
    (exports._initialize as () => void)();
    return exports;
  }

  /** The compiler checks an entry's own pointers, but not those it hands to the library. */
  checkNullGuard(): void {
    if (this.view().getInt32(0) !== NULL_GUARD)
      throw new Stopped("it wrote through a null pointer");
  }

  private view(): DataView {
    if (!this.memory) throw new Stopped("it made a system call before it was started");
    return new DataView(this.memory.buffer);
  }

  private systemCalls(): Record<string, Call> {
    const zero = (address: number, bytes: number) => {
      new Uint8Array(this.view().buffer, address, bytes).fill(0);
      return SUCCESS;
    };
    return {
      fd_write: (descriptor, pieces, count, written) => {
        if (!isOutput(descriptor)) return BAD_DESCRIPTOR;
        const view = this.view();
        let total = 0;
        for (let piece = pieces; piece < pieces + 8 * count; piece += 8) {
          const length = view.getUint32(piece + 4, true);
          this.log.write(new Uint8Array(view.buffer, view.getUint32(piece, true), length));
          total += length;
        }
        view.setUint32(written, total, true);
        return SUCCESS;
      },
      // As a terminal, so that libc passes on each line and a crash loses none.
      fd_fdstat_get: (descriptor, status) => {
        if (!isOutput(descriptor)) return BAD_DESCRIPTOR;
        zero(status, FDSTAT_BYTES);
        this.view().setUint8(status, CHARACTER_DEVICE);
        return SUCCESS;
      },
      environ_sizes_get: (count, bytes) => zero(count, 4) | zero(bytes, 4),
      clock_time_get: (_clock, _precision, time) => zero(time, 8),
      random_get: zero,
      proc_exit(status) {
        throw new Stopped(`it called exit(${status})`);
      },
    };
  }
}
