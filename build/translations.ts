import fs from 'node:fs';
import path from 'node:path';

export type Texts = Record<string, string>;

export const LOCALES = '_locales';
export const PLURAL_FORM = /_(zero|one|two|few|many|other)$/;

/** Each language keeps one flat file for each part of the interface. */
export function textsOf(language: string): Texts {
  const folder = path.join(LOCALES, language);
  const entries = fs
    .readdirSync(folder)
    .flatMap((file) => Object.entries(JSON.parse(fs.readFileSync(path.join(folder, file), 'utf8')) as Texts));
  // Browsers ignore the case of message names.
  const names = entries.map(([key]) => key.toLowerCase());
  const repeated = names.find((name, place) => names.indexOf(name) < place);
  if (repeated) throw new Error(`The message "${repeated}" is defined twice in ${folder}.`);
  return Object.fromEntries(entries);
}

/** The keys that a language needs, with the English text of each. */
export function wantedIn(language: string, english: Texts): Texts {
  const rules = new Intl.PluralRules(language.replace('_', '-'));
  // Counts up to 200 reach every form but the one for whole millions, which falls back to `other`.
  const forms = [...new Set([...Array.from({ length: 200 }, (_, amount) => rules.select(amount)), 'other'])];
  return Object.fromEntries(
    Object.entries(english).flatMap(([key, text]) => {
      if (!PLURAL_FORM.test(key)) return [[key, text]];
      return key.endsWith('_other') ? forms.map((form) => [key.replace(PLURAL_FORM, `_${form}`), text]) : [];
    }),
  );
}

/** The keys that a language lacks, has left blank, or has with other placeholders than English. */
export function untranslatedIn(language: string, texts: Texts, english: Texts): string[] {
  const isTranslated = ([key, original]: [string, string]): boolean =>
    Boolean(texts[key]?.trim()) && placeholdersOf(key, texts[key]) === placeholdersOf(key, original);
  return Object.entries(wantedIn(language, english))
    .filter((wanted) => !isTranslated(wanted))
    .map(([key]) => key);
}

function placeholdersOf(key: string, text = ''): string {
  // A form that stands for one amount alone may say it in words.
  const amount = /_(zero|one|two)$/.test(key) ? '$1' : '';
  return [...new Set(`${text} ${amount}`.match(/\$\d/g))].toSorted().join();
}
