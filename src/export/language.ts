/** A language as a tag that validators accept, from what pages write: `en_US`, `EN`, `de, en`. */
export function languageTag(written: string | null | undefined): string | undefined {
  const tag =
    written
      ?.trim()
      .split(/[\s,;]/)[0]
      ?.replaceAll('_', '-') ?? '';
  if (!/^[a-z]{2,3}(-|$)/i.test(tag)) return undefined;
  try {
    return Intl.getCanonicalLocales(tag)[0];
  } catch {
    return undefined;
  }
}
