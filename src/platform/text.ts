import browser from 'webextension-polyfill';

/** The stems of the keys that come as a pair: `partsOne` and `partsMany`. */
type Counted<Key> = Key extends `${infer Stem}Many` ? Stem : never;

export interface Texts<Key extends string> {
  /** The message in the user's language, with `$1`, `$2`… filled in. */
  t: (key: Key, ...values: (string | number)[]) => string;
  /** The singular or plural message of a pair, with the count as `$1`. */
  count: (stem: Counted<Key>, amount: number, ...values: (string | number)[]) => string;
}

/** The messages of one file in _locales, whose type is given so that a wrong key does not compile. */
export function texts<File>(): Texts<keyof File & string> {
  const t = (key: string, ...values: (string | number)[]): string =>
    browser.i18n.getMessage(
      key,
      values.map((value) => value.toLocaleString()),
    );
  return { t, count: (stem, amount, ...values) => t(`${stem}${amount === 1 ? 'One' : 'Many'}`, amount, ...values) };
}
