const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'] as const;

/** For each unit, with one decimal and with none. Making a format takes far longer than using it. */
const FORMATS = UNITS.map((unit) =>
  [1, 0].map(
    (maximumFractionDigits) => new Intl.NumberFormat(undefined, { style: 'unit', unit, maximumFractionDigits }),
  ),
);

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  const amount = bytes / 1000 ** step;
  return FORMATS[step]?.[amount < 10 ? 0 : 1]?.format(amount) ?? '';
}
