const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'] as const;

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  const amount = bytes / 1000 ** step;
  const maximumFractionDigits = amount < 10 ? 1 : 0;
  return amount.toLocaleString(undefined, { style: 'unit', unit: UNITS[step], maximumFractionDigits });
}
