import filenamify from 'filenamify/browser';
import type { PageMeta } from '../model/archive/archive.ts';

/** File systems allow 255 bytes. The rest is room for the extension, " (12)" and the browser's temporary suffix. */
const MAX_PART_BYTES = 180;

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** What a template may hold between braces. Dates and times are local. */
export const FILE_NAME_FIELDS: Record<string, (meta: PageMeta, saved: Date) => string | undefined> = {
  title: ({ title, url }) => title.trim() || URL.parse(url)?.hostname,
  site: ({ url }) => URL.parse(url)?.hostname.replace(/^www\./, ''),
  date: (_, saved) => [saved.getFullYear(), saved.getMonth() + 1, saved.getDate()].map(twoDigits).join('-'),
  time: (_, saved) => [saved.getHours(), saved.getMinutes(), saved.getSeconds()].map(twoDigits).join('.'),
  year: (_, saved) => String(saved.getFullYear()),
  month: (_, saved) => twoDigits(saved.getMonth() + 1),
  author: ({ author }) => author,
  series: ({ series }) => series,
  chapter: ({ chapter }) => chapter,
};

/** A relative path from a template. Only the template's own slashes make folders. */
export function fileName(template: string, meta: PageMeta, extension: string): string {
  const saved = new Date(meta.savedAt);
  const fill = (whole: string, field: string): string =>
    Object.hasOwn(FILE_NAME_FIELDS, field) ? (FILE_NAME_FIELDS[field]?.(meta, saved) ?? '') : whole;
  const parts = template.replace(/\.html?$/i, '').split(/[\\/]/);
  const names = parts.map((part) => nameWithJoiners(part.replace(/\{(\w+)\}/g, fill)));
  const folders = names.slice(0, -1).filter(Boolean);
  return [...folders, `${names.at(-1) || 'page'}.${extension}`].join('/');
}

/** Any text as the name of one file or folder that browsers accept too. Empty if nothing is left. */
export function safeName(text: string): string {
  return withoutJoiners(nameWithJoiners(text));
}

/**
 * A path, and plainer spellings of it for a browser that refuses it. Chromium takes no joiners, and only ASCII where
 * the system's locale is not installed.
 */
export function spellingsOf(path: string): string[] {
  return [...new Set([path, withoutJoiners(path), path.split('/').map(inAscii).join('/')])];
}

/** A narrow space keeps letters apart as a non-joiner does, so a Persian word still reads right. */
const withoutJoiners = (name: string): string => name.replaceAll('\u200c', '\u202f').replaceAll('\u200d', '');

function inAscii(name: string): string {
  const plain = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\p{Pd}/gu, '-')
    .replace(/[\p{Pi}\p{Pf}]/gu, "'");
  return nameWithJoiners(plain.replace(/\P{ASCII}+/gu, '_')) || '_';
}

/** A name that Windows, macOS and Linux all accept. It keeps the joiners that are part of a word's spelling. */
function nameWithJoiners(text: string): string {
  const readable = text
    .toWellFormed()
    .replace(/\s*[:|]\s+/g, ' - ')
    .replace(/[:|/\\]/g, '-')
    .replace(/"/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/(?!\p{Join_Control})[?*<>\p{Cc}\p{Cf}\p{Noncharacter_Code_Point}]/gu, '')
    // A joiner spells nothing at the start, or after an ASCII character.
    .replace(/(?<!\P{ASCII})\p{Join_Control}+/gu, '');
  const trimmed = shorten(readable.normalize()).replace(/^[\s.~]+|[\s.~\p{Join_Control}]+$/gu, '');
  // Browsers refuse names that end like a shortcut or are those of system files. Windows refuses those of devices:
  // https://learn.microsoft.com/en-us/windows/win32/fileio/naming-a-file
  const harmless = trimmed
    .replace(/\.(lnk|local|scf|url|\{.*\})$/i, '_$1')
    .replace(/^(desktop\.ini|thumbs\.db|conin\$|conout\$)$/i, '$1_')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d|clock\$)\./i, '$1_.');
  // filenamify would replace a non-joiner.
  const pieces = harmless.split('\u200c');
  return pieces
    .map((piece) => piece && filenamify(piece, { replacement: '_', maxLength: MAX_PART_BYTES + 2 }))
    .join('\u200c');
}

function shorten(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_PART_BYTES));
  return text.slice(0, read);
}
