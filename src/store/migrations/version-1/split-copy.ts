import { packArchive } from '../../../export/pack-archive.ts';
import { fileOf } from '../../../export/packed-file.ts';
import { sha256 } from '../../../model/archive/checksum.ts';
import { contentOf, type PackedArchive } from '../../../model/archive/packed-archive.ts';
import { MEGABYTE } from '../../../model/rules/settings.ts';
import { archiveOfCopy } from './archive-of-copy.ts';

/** Taking a file apart needs several times its size in memory. */
const LARGEST_SPLIT_BYTES = 100 * MEGABYTE;
/** How much text an old record may have between two paragraphs of its file. */
const LONGEST_GAP = 20_000;

/**
 * An archive that is one whole file, as markup and assets. It stays whole unless the parts give back that very file.
 * Without a text, it gets the file's. Needs a DOM.
 */
export async function splitCopy(whole: PackedArchive): Promise<PackedArchive> {
  const { record, details } = whole;
  const file = contentOf(whole, record.markup);
  if (file.size > LARGEST_SPLIT_BYTES) return whole;
  const original = record.original && contentOf(whole, record.original.checksum, record.original.type);
  try {
    const split = await packArchive(
      await archiveOfCopy(file, { meta: record.meta, problems: details.problems }),
      original,
    );
    if ((await sha256((await fileOf(split)).file)) !== record.markup) return whole;
    const text = details.text ? inParagraphs(details.text, split.details.text.split('\n')) : split.details.text;
    return {
      record: { ...split.record, bytes: file.size, signature: record.signature },
      details: { ...details, text },
      content: split.content,
    };
  } catch (error) {
    console.error(error);
    return whole;
  }
}

/**
 * Version 1 kept a text as one line, which this breaks into the file's paragraphs. No word is removed, so the search
 * index stays right. A paragraph that version 1 read differently, as with furigana, is added at the end.
 */
function inParagraphs(text: string, paragraphs: string[]): string {
  const spaced = ` ${text.replaceAll('\n', ' ')} `;
  const lines: string[] = [];
  const readAnew: string[] = [];
  let done = 0;
  for (const paragraph of paragraphs) {
    // A match far ahead is another place with the same words, and would skip the paragraphs between.
    const start = spaced.slice(done, done + paragraph.length + LONGEST_GAP).indexOf(` ${paragraph} `);
    if (start < 0) {
      readAnew.push(paragraph);
      continue;
    }
    lines.push(spaced.slice(done, done + start), paragraph);
    done += start + 1 + paragraph.length;
  }
  return [...lines, spaced.slice(done), ...readAnew]
    .map((line) => line.trim())
    .filter(Boolean)
    .join('\n');
}
