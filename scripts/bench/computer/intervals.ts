// 95% confidence intervals.
const Z = 1.96;

export function meanWithMargin(values: number[]): string {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / (values.length - 1);
  return `${mean.toFixed(1)} ± ${(Z * Math.sqrt(variance / values.length)).toFixed(1)}`;
}

/** Wilson's interval, which stays sound near 0 and 100%. */
export function shareWithInterval(wins: number, tries: number): string {
  const middle = (wins + Z ** 2 / 2) / (tries + Z ** 2);
  const margin = (Z * Math.sqrt((wins * (tries - wins)) / tries + Z ** 2 / 4)) / (tries + Z ** 2);
  const percent = (share: number): string => `${Math.round(100 * share)}%`;
  return `${percent(wins / tries)} (${percent(middle - margin)} to ${percent(middle + margin)})`;
}
