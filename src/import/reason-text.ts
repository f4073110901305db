import english from '../../_locales/en/transfer.json' with { type: 'json' };
import { failureText } from '../archive/problem-text.ts';
import type { ImportedItem } from '../model/library/imported.ts';
import { LIMITS } from '../model/limits.ts';

type Translate = (key: keyof typeof english, ...values: number[]) => string;

/** For terminals, where the browser's languages are out of reach. */
const inEnglish: Translate = (key, ...values) =>
  english[key].replace(/\$(\d)/g, (_, place: string) => values[Number(place) - 1]?.toLocaleString('en') ?? '');

/** The limits that a reason's text states. */
const STATED: Partial<Record<NonNullable<ImportedItem['reason']>, number[]>> = {
  'too-large': [LIMITS.importedFile, LIMITS.importedMarkup, LIMITS.importedElements],
  'zip-too-many-files': [LIMITS.zippedFiles],
  'zip-too-large': [LIMITS.unpackedZip],
  'inner-zip-too-large': [LIMITS.importedFile],
  'backup-index-too-large': [LIMITS.backupIndex],
  'backup-file-too-large': [LIMITS.backedUpFile],
};

/** Why an item was refused, or what is worth knowing about it. Empty where there is nothing to say. */
export function reasonInWords(item: ImportedItem, translate = inEnglish, inWords = failureText): string {
  if (item.failure) return inWords(item.failure);
  const reasons = [item.reason, item.remark].filter((reason) => reason !== undefined);
  return reasons.map((reason) => translate(keyOf('import', reason), ...(STATED[reason] ?? []))).join(' ');
}

/** What an item changed on a page that was here. Empty where it changed nothing. */
export function changesInWords({ effect }: ImportedItem, translate = inEnglish): string {
  return (effect?.changes ?? []).map((change) => translate(keyOf('importChange', change))).join(' ');
}

const keyOf = (group: string, code: string): keyof typeof english =>
  `${group}_${code.replaceAll('-', '_')}` as keyof typeof english;
