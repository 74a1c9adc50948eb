import { Yard } from "../store/yard.ts";
import { type Action, act, type Done } from "./actions.ts";
import { type Imported, type ImportRequest, importFolder } from "./import.ts";
import { type AuditEntry, auditLog, gradebook, type Overview, overview } from "./overview.ts";
import { exportSite } from "./site.ts";

/** The organiser's hold on a contest's folder. A host that is serving it follows within a second. */
export interface Organiser {
  /** Does one thing to the contest, and logs it. */
  act(action: Action): Done;
  importFolder(request: ImportRequest): Promise<Imported[]>;
  overview(): Overview;
  auditLog(): AuditEntry[];
  /** The text of a CSV file. */
  gradebook(): string;
  /** Writes the published results and the consenting entries into a new folder. */
  exportSite(out: string): Promise<void>;
}

export function organiserOf(yard: Yard): Organiser {
  return {
    act: (action) => act(yard, action),
    importFolder: (request) => importFolder(yard, request),
    overview: () => overview(yard),
    auditLog: () => auditLog(yard),
    gradebook: () => gradebook(yard),
    exportSite: (out) => exportSite(yard, out),
  };
}

export async function organise(folder: string): Promise<Organiser & { close(): void }> {
  const yard = await Yard.open(folder);
  return { ...organiserOf(yard), close: () => yard.db.close() };
}
