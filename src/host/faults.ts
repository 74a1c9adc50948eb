const FIRST_RETRY_MILLISECONDS = 2000;
const LONGEST_RETRY_MILLISECONDS = 300_000;

/** When to try again after a fault of the host. */
export function retryTime(attempts: number): number {
  return (
    Date.now() + Math.min(FIRST_RETRY_MILLISECONDS * 2 ** attempts, LONGEST_RETRY_MILLISECONDS)
  );
}

/** The judge's words for the organiser, without its offer of `--no-sandbox`, which a host lacks. */
export function forOrganiser(message: string): string {
  return message.replace(/ To run your own code.*/, "");
}
