import { type MarkWords, translatedWords } from '../export/marks/mark-words.ts';
import { interfaceLanguage, t } from './text.ts';

/** The words for a file with marks, in the language of the interface. */
export const interfaceWords = (): MarkWords => translatedWords(t, interfaceLanguage());
