import { interfaceLocale } from '../platform/text.ts';

const UNITS = ['byte', 'kilobyte', 'megabyte', 'gigabyte'] as const;

/** Making a format takes far longer than using it. */
const formats = new Map<string, Intl.NumberFormat>();

export function formatBytes(bytes: number): string {
  const step = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), UNITS.length - 1);
  const amount = bytes / 1000 ** step;
  return formatFor(UNITS[step] ?? 'byte', amount < 10 ? 1 : 0).format(amount);
}

function formatFor(unit: (typeof UNITS)[number], maximumFractionDigits: number): Intl.NumberFormat {
  const key = `${unit} ${maximumFractionDigits}`;
  // The short form of "bytes" is "byte".
  const unitDisplay = unit === 'byte' ? 'long' : 'short';
  return formats.getOrInsertComputed(
    key,
    () => new Intl.NumberFormat(interfaceLocale(), { style: 'unit', unit, unitDisplay, maximumFractionDigits }),
  );
}
