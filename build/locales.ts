import fs from 'node:fs';
import type { Plugin } from 'vite';
import { LOCALES, PLURAL_FORM, type Texts, textsOf, untranslatedIn } from './translations.ts';

/** Writes each language's messages.json. With `--mode package`, every text must be translated. */
export function locales(): Plugin {
  return {
    name: 'stillpage:locales',
    generateBundle() {
      const english = textsOf('en');
      const gaps = fs.readdirSync(LOCALES).flatMap((language) => {
        const texts = textsOf(language);
        const untranslated = untranslatedIn(language, texts, english);
        const source = JSON.stringify(messagesOf(texts, untranslated));
        this.emitFile({ type: 'asset', fileName: `${LOCALES}/${language}/messages.json`, source });
        return untranslated.length > 0 ? `Not translated in ${LOCALES}/${language}: ${untranslated.join(', ')}` : [];
      });
      if (gaps.length > 0) this[this.environment.config.mode === 'package' ? 'error' : 'warn'](gaps.join('\n'));
    },
  };
}

/**
 * Browsers take from English what a language leaves out. A text that counts is left out in all its forms and named in
 * `countedInEnglish`, since it needs English rules too: by those of Russian, 21 pages would be "1 page".
 */
function messagesOf(texts: Texts, untranslated: string[]): Record<string, { message: string }> {
  const stems = new Set(untranslated.filter((key) => PLURAL_FORM.test(key)).map((key) => key.replace(PLURAL_FORM, '')));
  const isLeftOut = (key: string): boolean =>
    PLURAL_FORM.test(key) ? stems.has(key.replace(PLURAL_FORM, '')) : untranslated.includes(key);
  const entries = Object.entries({ ...texts, countedInEnglish: [...stems].join() }).filter(([key]) => !isLeftOut(key));
  return Object.fromEntries(entries.map(([key, message]) => [key.toLowerCase(), { message }]));
}
