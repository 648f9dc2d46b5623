/** 950, 1.2k, 34k, 1.5M. */
export function compact(value: number): string {
  const [unit, suffix] = Math.abs(value) >= 1e6 ? [1e6, "M"] : Math.abs(value) >= 1000 ? [1000, "k"] : [1, ""];
  const scaled = value / unit;
  return `${Math.abs(scaled) >= 10 ? Math.round(scaled) : Number(scaled.toPrecision(2))}${suffix}`;
}
