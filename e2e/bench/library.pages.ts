/** A made-up library, the same on every run, as a backup to restore. Its words are as unevenly common as real ones. */
import { createHash } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';

const VOCABULARY = 300_000;
const SITES = 1500;
const SYLLABLES = 'bcdfghjklmnprstvwz'
  .split('')
  .flatMap((consonant) => 'aeiou'.split('').map((vowel) => consonant + vowel));

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
/** By Zipf's law: rank n comes about 1/n as often as rank 1. */
const rankUpTo = (most: number) => Math.floor(most ** random());

/** The word of this rank: 1 is on every page, 100,000 on a handful. */
export function word(rank: number): string {
  const syllable = SYLLABLES[rank % SYLLABLES.length];
  return rank < SYLLABLES.length ? syllable : syllable + word(Math.floor(rank / SYLLABLES.length));
}

export const character = (rank: number) => String.fromCharCode(0x4e00 + rank * 5);

const spaced = (length: number) => Array.from({ length }, () => word(rankUpTo(VOCABULARY))).join(' ');
const unspaced = (length: number) => Array.from({ length: length * 2 }, () => character(rankUpTo(3000))).join('');

/** Pages of 200 to 5,000 words, a tenth of them in Chinese characters. */
export function backupOf(count: number) {
  const files: Record<string, Uint8Array> = { 'rules.json': strToU8('{"version":1,"rules":[]}') };
  let textBytes = 0;
  const pages = Array.from({ length: count }, (_, index) => {
    const write = index % 10 === 0 ? unspaced : spaced;
    const [title, text] = [write(6), write(200 * 25 ** random())];
    const paths = { html: `pages/${index}.html`, text: `text/${index}.txt` };
    const html = (files[paths.html] = strToU8(`<!doctype html><meta charset=utf-8><title>${title}</title><p>${text}`));
    textBytes += (files[paths.text] = strToU8(text)).length;
    const url = `https://${word(rankUpTo(SITES))}.test/${index}`;
    const savedAt = new Date(Date.UTC(2023, 0, 1) + index * 9_000_000).toISOString();
    const checksum = createHash('sha256').update(html).digest('hex');
    return {
      url,
      mode: 'page',
      meta: { url, title, savedAt, encoding: 'UTF-8' },
      lastSavedAt: savedAt,
      status: 'saved',
      fileName: `${title}.html`,
      bytes: html.length,
      tags: index % 4 ? [] : [word(rankUpTo(50))],
      checksum,
      fingerprint: checksum,
      problems: [],
      files: paths,
    };
  });
  files['stillpage-backup.json'] = strToU8(JSON.stringify({ version: 1, pages, series: [] }));
  return { zip: zipSync(files, { level: 0 }), textBytes };
}
