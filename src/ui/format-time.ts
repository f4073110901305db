import { interfaceLocale } from '../platform/text.ts';

const STEPS: [Intl.RelativeTimeFormatUnit, number][] = [
  ['year', 365 * 86_400],
  ['month', 30 * 86_400],
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
];

const locale = interfaceLocale();
const dates = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' });
const days = new Intl.DateTimeFormat(locale, { day: 'numeric', month: 'short' });
const moments = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });

export const formatDate = (time: string): string => dates.format(new Date(time));
export const formatDateRange = (start: string, end: string): string =>
  dates.formatRange(new Date(start), new Date(end));
export const formatMoment = (time: string): string => moments.format(new Date(time));

/** Without the year, where that is this one. */
export function formatDay(time: string): string {
  const date = new Date(time);
  return (date.getFullYear() === new Date().getFullYear() ? days : dates).format(date);
}

/** Such as "3 days ago" or "in 20 seconds". */
export function formatDistance(time: number): string {
  const seconds = (time - Date.now()) / 1000;
  const [unit, size] = STEPS.find(([, length]) => Math.abs(seconds) >= length) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(locale).format(Math.trunc(seconds / size), unit);
}
