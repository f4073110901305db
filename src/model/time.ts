import * as v from 'valibot';

export const TimeSchema = v.pipe(
  v.string(),
  v.check((time) => !Number.isNaN(Date.parse(time)), 'Not a date'),
);

export const DAY_MS = 86_400_000;
