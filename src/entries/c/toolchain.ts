// What decides the bytes of a compiled entry, and so is part of its key in the cache.
import type { CInterface } from "../../core/contest.ts";
import { hashOf } from "../../files/hash.ts";
import { MANIFEST } from "../../files/package.ts";
import { MEMORY_MIB, STACK_MIB } from "./limits.ts";

export const ENTRY_FILE = "entry.c";

/** For clang's front end, called directly because the driver costs two more start-ups an entry. */
export const COMPILE_FLAGS = [
  "-cc1 -triple wasm32-unknown-wasip1 -emit-obj -O2 -vectorize-loops -vectorize-slp -disable-free",
  "-target-cpu generic -target-feature +simd128 -mrelocation-model static -fvisibility=hidden",
  "-resource-dir /usr -internal-isystem /usr/include/wasm32-wasip1 -internal-isystem /usr/include",
  "-std=gnu89 -pedantic -fgnuc-version=4.2.1 -ferror-limit 10 -relaxed-aliasing",
  // Address 0 is ordinary memory in WebAssembly; this makes a null pointer crash as it does natively.
  "-fsanitize=null -fsanitize-trap=null",
  // C89 compilers accept these.
  "-Wno-error=int-conversion -Wno-error=incompatible-pointer-types -Wno-error=return-mismatch",
  "-Wno-error=incompatible-function-pointer-types -Wimplicit-function-declaration",
  "-Wno-strict-prototypes -Wno-newline-eof -Wno-builtin-macro-redefined",
  // The rest of ANSI C's library: setjmp, signal and clock.
  "-mllvm -wasm-enable-sjlj -exception-model=wasm -target-feature +exception-handling",
  "-D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS",
  // The compiler has a clock, too.
  "-source-date-epoch 0",
].flatMap((flags) => flags.split(" "));

/** What an entry gets if it calls the library without declaring it, as C89 allows. */
export const STANDARD_HEADERS = ["ctype", "math", "stdio", "stdlib", "string", "time"].flatMap(
  (header) => ["-include", `${header}.h`],
);

export const LINK_FLAGS = [
  "-m wasm32 -L/usr/lib/wasm32-wasip1 /usr/lib/wasm32-wasip1/crt1-reactor.o --entry _initialize",
  // First, so that an overflow runs off the bottom of memory and traps.
  `--stack-first -z stack-size=${STACK_MIB * 2 ** 20} --max-memory=${MEMORY_MIB * 2 ** 20}`,
  // A call with the wrong types is only a warning, and would trap at run time.
  "--fatal-warnings --strip-all --wrap=malloc --wrap=calloc --wrap=realloc",
  "-lc-printscan-long-double -lsetjmp -lwasi-emulated-signal -lwasi-emulated-process-clocks -lc",
  "/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a",
].flatMap((flags) => flags.split(" "));

/** Linked with every entry. Its import is in sandbox.ts. */
export const SUPPORT_SOURCE = `
__attribute__((import_module("tiltyard"), import_name("refused"))) void host_refused(void);
typedef __SIZE_TYPE__ Size;
void *__real_malloc(Size), *__real_calloc(Size, Size), *__real_realloc(void *, Size);
int fflush(void *);

static void *reported(void *block, int wanted) { if (!block && wanted) host_refused(); return block; }
void *__wrap_malloc(Size size) { return reported(__real_malloc(size), size > 0); }
void *__wrap_calloc(Size count, Size size) { return reported(__real_calloc(count, size), count && size); }
void *__wrap_realloc(void *old, Size size) { return reported(__real_realloc(old, size), size > 0); }

__attribute__((export_name("tiltyard_flush"))) void tiltyard_flush(void) { fflush(0); }
__attribute__((weak)) int system(const char *command) { return command ? -1 : 0; }
__attribute__((weak)) void *tmpfile(void) { return 0; }
`;

/** `source` is `null` for the object that is linked with every entry. */
export function buildKey(c: CInterface, source: string | null): string {
  const versions = [MANIFEST.version, MANIFEST.dependencies["@yowasp/clang"]];
  return hashOf(
    versions,
    COMPILE_FLAGS,
    STANDARD_HEADERS,
    LINK_FLAGS,
    SUPPORT_SOURCE,
    c.adapter,
    source,
  );
}
