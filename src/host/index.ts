export type * from "./api-types.ts";
export type { PortalRequest, SubmitRequest } from "./client.ts";
export type { Hosting, HostRequest } from "./host.ts";
export type { Action, Done } from "./organiser/actions.ts";
export type { Imported, ImportRequest } from "./organiser/import.ts";
export type { Organiser } from "./organiser/organiser.ts";
export type { AuditEntry, EntrantSummary, Overview } from "./organiser/overview.ts";
export type { IssuedToken } from "./organiser/roster.ts";
