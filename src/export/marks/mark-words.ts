import english from '../../../_locales/en/copy.json' with { type: 'json' };

type Key = keyof typeof english;

/** What Stillpage writes beside a user's marks. It is plain data, since the offscreen document cannot translate. */
export type MarkWords = Record<Key, string> & { lang: string; dir: 'ltr' | 'rtl' };

export const IN_ENGLISH: MarkWords = { ...english, lang: 'en', dir: 'ltr' };

/** The words in another language. Each keeps its `$1`. */
export function translatedWords(
  translate: (key: Key, placeholder: string) => string,
  language: Pick<MarkWords, 'lang' | 'dir'>,
): MarkWords {
  const words = { ...IN_ENGLISH, ...language };
  for (const key of Object.keys(english) as Key[]) words[key] = translate(key, '$1');
  return words;
}
