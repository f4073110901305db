import { titlePassage } from '../archive/noise/gists.ts';
import { readArchive } from '../archive/read-archive.ts';
import { unpackArchive } from '../export/pack-archive.ts';
import { sha256 } from '../model/archive/checksum.ts';
import type { Comparison, Passage, PassageChange, Step } from '../model/automatic/comparison.ts';
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import { comparePassages } from './compare-passages.ts';

/** Compares the passages that decide whether a save is a new version, so the two always agree. Needs a DOM. */
export async function compareArchives(before: PackedArchive, after: PackedArchive): Promise<Comparison> {
  const [old, current] = await Promise.all([contentOf(before), contentOf(after)]);
  const steps = comparePassages(old.main, current.main);
  const clocks = steps.filter(
    (step) => step.kind === 'same' && step.after?.kind !== 'picture' && step.before?.text !== step.after?.text,
  );
  const asides = comparePassages(old.rest, current.rest).filter(({ kind }) => kind !== 'same' && kind !== 'moved');
  return { steps, asides: [...clocks.map((step) => ({ ...step, kind: 'changed' as const })), ...asides] };
}

/** The changes alone, as text. A picture stands as its description in brackets. */
export function changesIn(steps: Step[]): PassageChange[] {
  const textOf = (passage?: Passage): string =>
    passage?.kind === 'picture' ? `[${passage.text || 'picture'}]` : (passage?.text ?? '');
  return steps
    .filter(({ kind }) => kind !== 'same')
    .map(({ before, after }) => ({ before: textOf(before), after: textOf(after) }));
}

async function contentOf(packed: PackedArchive): Promise<{ main: Passage[]; rest: Passage[] }> {
  const { meta, assets } = packed.record;
  const { paragraphs, main } = await readArchive(await unpackArchive(packed));
  const servedAs = new Map(assets.map(({ checksum, served }) => [checksum, served]));
  const passages = await Promise.all(
    main.map(async (passage): Promise<Passage> => {
      if (passage.kind !== 'picture') return passage;
      const checksum = await sha256(passage.body);
      return { ...passage, checksums: [checksum, servedAs.get(checksum) ?? checksum] };
    }),
  );
  const inMain = new Set(passages.map(({ text }) => text));
  return {
    main: [titlePassage(meta.title), ...withoutRepeatedPictures(passages)],
    rest: paragraphs.filter((text) => !inMain.has(text)).map((text) => ({ kind: 'text', text, gist: text })),
  };
}

/** An icon that stands beside every item counts once. */
function withoutRepeatedPictures(passages: Passage[]): Passage[] {
  const seen = new Set<string>();
  return passages.filter((passage) => {
    if (passage.kind !== 'picture') return true;
    const key = passage.checksums.join();
    if (seen.has(key)) return false;
    seen.add(key);
    return true;
  });
}
