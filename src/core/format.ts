/** Enough decimals for about four figures in the largest of a table's scores. */
export function scoreDigits(scores: readonly number[]): number {
  const largest = scores.reduce((most, score) => Math.max(most, Math.abs(score)), 0);
  if (largest >= 100) return 1;
  return largest >= 10 ? 2 : 3;
}

export function formatNumber(value: number | null): string {
  if (value === null) return "-";
  return Number.isInteger(value) ? String(value) : value.toFixed(scoreDigits([value]));
}

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}
