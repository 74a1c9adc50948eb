// What a sandboxed program sees of the machine, as arguments for bubblewrap.
import { lstatSync, readdirSync, readlinkSync } from "node:fs";
import { DISK_MIB } from "../limits.ts";

const SOFTWARE = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share"];
/** Not the whole of /usr: projects and their data often live in /usr/src and /usr/local/src. */
const SYSTEM_FOLDERS = ["", "/usr", "/usr/local"].flatMap((prefix) =>
  SOFTWARE.map((name) => `${prefix}/${name}`),
);
/** The settings without which compilers and runtimes do not start. */
const SYSTEM_SETTINGS = /^(alternatives|ld\.so\.cache|java.*|mono|R)$/;

/** Where the Node that runs Tiltyard appears, wherever it is installed. */
export const NODE_PATH = "/opt/node/bin/node";

const ENVIRONMENT = {
  PATH: "/opt/node/bin:/usr/local/bin:/usr/bin:/bin",
  HOME: "/tmp",
  LANG: "C.UTF-8",
  // The same order of sets on every run, and no thread for every core of the machine.
  PYTHONHASHSEED: "0",
  OMP_NUM_THREADS: "1",
};

export function isSystemFile(path: string): boolean {
  return SYSTEM_FOLDERS.some((folder) => path.startsWith(`${folder}/`));
}

function shown(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats) return [];
  return stats.isSymbolicLink()
    ? ["--symlink", readlinkSync(path), path]
    : ["--ro-bind", path, path];
}

/** `mounts` are further arguments, which go in before the root is made read-only. */
export function sandboxView(mounts: readonly string[]): string[] {
  const settings = readdirSync("/etc").filter((name) => SYSTEM_SETTINGS.test(name));
  return [
    ..."--unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session".split(" "),
    ..."--die-with-parent --hostname sandbox --uid 65534 --gid 65534 --clearenv".split(" "),
    ...Object.entries(ENVIRONMENT).flatMap((variable) => ["--setenv", ...variable]),
    ...[...SYSTEM_FOLDERS, ...settings.map((name) => `/etc/${name}`)].flatMap(shown),
    ...mounts,
    ..."--proc /proc --dev /dev".split(" "),
    ...["/entry", "/tmp", "/dev/shm"].flatMap((path) => [
      "--size",
      String(DISK_MIB * 2 ** 20),
      "--tmpfs",
      path,
    ]),
    ..."--remount-ro /dev --remount-ro / --chdir /entry".split(" "),
  ];
}
