import browser from 'webextension-polyfill';
import { localeFor } from '../model/locale.ts';
import type { TextKey } from './text-key.ts';

/** The stems of the keys that have plural forms: `parts` for `parts_one` and `parts_other`. */
type Counted<Key> = Key extends `${infer Stem}_other` ? Stem : never;
type Value = string | number;

/** The language of the messages and its direction. It is English where we lack the browser's language. */
export function interfaceLanguage(): { lang: string; dir: 'ltr' | 'rtl' } {
  return { lang: message('language'), dir: message('direction') === 'rtl' ? 'rtl' : 'ltr' };
}

/** The locale of numbers and dates. It has the messages' language, and the browser's region where that fits. */
export function interfaceLocale(): string {
  return localeFor(interfaceLanguage().lang, new Intl.DateTimeFormat().resolvedOptions().locale);
}

/** The message in the user's language, with `$1`, `$2`… filled in. */
export const t: (key: TextKey, ...values: Value[]) => string = message;

function message(key: string, ...values: Value[]): string {
  const written = values.map((value) => (typeof value === 'number' ? formatNumber(value) : value));
  return browser.i18n.getMessage(key, written);
}

let numbers: Intl.NumberFormat | undefined;

export function formatNumber(value: number): string {
  numbers ??= new Intl.NumberFormat(interfaceLocale());
  return numbers.format(value);
}

const pluralRules: Record<string, Intl.PluralRules> = {};

/** The plural form of a message that suits the amount, with the amount as `$1`. */
export function count(stem: Counted<TextKey>, amount: number, ...values: Value[]): string {
  // The build lists there the texts that this language lacks.
  const language = message('countedInEnglish').split(',').includes(stem) ? 'en' : interfaceLanguage().lang;
  const form = (pluralRules[language] ??= new Intl.PluralRules(language)).select(amount);
  // Spanish, French and Portuguese have a form for whole millions, which their messages need not spell out.
  return message(`${stem}_${form}`, amount, ...values) || message(`${stem}_other`, amount, ...values);
}
