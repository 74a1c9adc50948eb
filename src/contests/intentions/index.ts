export * as intentions from "./library.ts";
