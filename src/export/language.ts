import { orNothing } from '../model/or-nothing.ts';

/** A language as a tag that validators accept, from what pages write: `en_US`, `EN`, `de, en`. */
export function languageTag(written: string | null | undefined): string | undefined {
  const tag =
    written
      ?.trim()
      .split(/[\s,;]/)[0]
      ?.replaceAll('_', '-') ?? '';
  return /^[a-z]{2,3}(-|$)/i.test(tag) ? orNothing(() => Intl.getCanonicalLocales(tag)[0]) : undefined;
}
