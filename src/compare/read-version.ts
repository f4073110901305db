import { gistOf, readArchive } from '../archive/read-archive.ts';
import { parseCopy, type ParsedCopy } from '../archive/reading/parse-copy.ts';
import { pictureIdentities, unpackArchive } from '../export/pack-archive.ts';
import type { PackedArchive } from '../model/archive/packed-archive.ts';
import type { ComparedPassage } from '../model/automatic/comparison.ts';
import type { Part, WatchedParts } from '../model/automatic/watched-parts.ts';
import { findPart } from './parts.ts';

/** One save, ready to be compared. */
export interface ReadVersion {
  copy: ParsedCopy;
  /** Milliseconds since 1970. */
  savedAt: number;
  language: string;
  passages: ComparedPassage[];
  /** The passages whose changes the user ignores. */
  ignored: Set<ComparedPassage>;
  /** The picked parts that it does not have. */
  lostParts: Part[];
}

/** Gives a reader for the saves of one comparison, in which a picture has one gist however it was shrunk. */
export function versionReader(
  parts: WatchedParts,
  withSheets: boolean,
): (packed: PackedArchive) => Promise<ReadVersion> {
  const pictureNumbers = new Map<string, number>();

  function nameOfPicture(identities: string[]): string {
    const number = identities.map((one) => pictureNumbers.get(one)).find(Boolean) ?? pictureNumbers.size + 1;
    for (const identity of identities) pictureNumbers.set(identity, number);
    return `picture${number}`;
  }

  return async (packed) => {
    const { meta, assets } = packed.record;
    const archive = await unpackArchive(packed);
    const copy = await parseCopy(archive);
    const identitiesOf = pictureIdentities([...archive.assets.keys()], assets);
    const picked = parts.picked.map((part) => findPart(part, copy));
    const read = readArchive(copy, meta.title, {
      withSheets,
      picked: new Set(picked.filter((one) => one !== undefined)),
    });
    const passages = read.passages.map((passage): ComparedPassage => {
      const { source } = passage;
      if (source === undefined) return { ...passage, gist: gistOf(passage) };
      const gist = gistOf(passage, nameOfPicture(identitiesOf(source)));
      const { body, url } = archive.assets.get(source) ?? {};
      return { ...passage, gist, body, url };
    });
    return {
      copy,
      savedAt: Date.parse(meta.savedAt),
      language: meta.language ?? copy.page.documentElement.lang,
      passages,
      ignored: new Set(parts.ignored.flatMap((part) => passagesOf(part, copy, passages))),
      lostParts: parts.picked.filter((_, place) => !picked[place]),
    };
  };
}

function passagesOf(part: Part, copy: ParsedCopy, passages: ComparedPassage[]): ComparedPassage[] {
  const found = findPart(part, copy);
  return passages.filter(
    ({ kind, element }) => element === found && (kind === 'picture') === (part.isPicture ?? false),
  );
}
