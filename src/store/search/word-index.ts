/**
 * An inverted index that stays on disk. It is cut two ways: into blocks of versions, so that a save rewrites only its own
 * block, and into buckets by a term's first two letters, so that a search reads only one bucket for each word.
 * A record is one string, which loads far faster than objects: a line for each term, and on it a character for each
 * version, which packs the version's place in the block with the term's weight there.
 */
import { database } from '../database.ts';
import type { Clause, Needle } from './query.ts';
import type { Writable } from '../schema.ts';
import { countTerms, PAIR_MARK } from './words.ts';

const WORD_BUCKETS = 64;
/** Pairs of words have buckets of their own, by the first digit of their hash. */
const BUCKETS = WORD_BUCKETS + 32;
const VERSIONS_IN_BLOCK = 256;
const WEIGHTS = 16;
const HEADING_WEIGHT = 8;
/** Above the space and the line break that separate the parts of a record. */
const FIRST_CODE = 0x100;
/** Someone who searched this recently is still typing, and reading ahead would hold up the next search. */
const TYPING_MS = 500;

/** For each term, its packed versions. */
type Postings = Map<string, string>;

const bucketOf = (term: string): number =>
  term.startsWith(PAIR_MARK)
    ? WORD_BUCKETS + parseInt(term.charAt(1), 32)
    : (term.charCodeAt(0) * 31 + (term.charCodeAt(1) || 0)) % WORD_BUCKETS;
const blockOf = (id: number): number => Math.floor(id / VERSIONS_IN_BLOCK);
const pack = (id: number, weight: number): string =>
  String.fromCharCode(FIRST_CODE + (id % VERSIONS_IN_BLOCK) * WEIGHTS + weight);
const placeIn = (code: number): number => Math.floor((code - FIRST_CODE) / WEIGHTS);

/** The line that a term is on. Sixteen pairs share one: a pair's last hash digit is stored where a word has its weight. */
function lineFor(term: string): [line: string, digit?: number] {
  return term.startsWith(PAIR_MARK) ? [term.slice(0, -1), parseInt(term.slice(-1), 16)] : [term];
}

/** Each term of a version with its weight: the logarithm of its count, and more if it is in the heading. */
export function weighTerms(heading: string, text: string): Map<string, number> {
  const weights = new Map<string, number>();
  for (const [term, count] of countTerms(text))
    weights.set(term, Math.min(1 + Math.floor(Math.log2(count)), HEADING_WEIGHT - 1));
  for (const term of countTerms(heading).keys()) weights.set(term, (weights.get(term) ?? 0) + HEADING_WEIGHT);
  return weights;
}

/** By block, and then by bucket. */
export type Additions = Map<number, Postings[]>;

export function additionsFor(versions: { id: number; weights: Map<string, number> }[]): Additions {
  const additions: Additions = new Map();
  for (const [block, members] of Map.groupBy(versions, ({ id }) => blockOf(id))) {
    const buckets = Array.from({ length: BUCKETS }, (): Postings => new Map());
    for (const { id, weights } of members) {
      for (const [term, weight] of weights) {
        const postings = buckets[bucketOf(term)];
        const [line, digit] = lineFor(term);
        postings?.set(line, (postings.get(line) ?? '') + pack(id, digit ?? weight));
      }
    }
    additions.set(block, buckets);
  }
  return additions;
}

export async function addToIndex(stores: Writable<'words'>, additions: Additions): Promise<void> {
  for (const [block, buckets] of additions)
    await rewriteBlock(stores, block, (lines, bucket) => withPostings(lines, buckets[bucket]));
}

/** Edits the string without taking it apart. No character of a term needs escaping. */
function withPostings(lines: string, postings: Postings | undefined): string {
  if (!postings?.size) return lines;
  const newTerms = new Map(postings);
  const extended = lines.replace(new RegExp(`\n(${[...postings.keys()].join('|')}) `, 'g'), (start, term: string) => {
    newTerms.delete(term);
    return start + postings.get(term);
  });
  return extended + Array.from(newTerms, ([term, packed]) => `\n${term} ${packed}`).join('');
}

export async function unindexVersions(stores: Writable<'words'>, ids: number[]): Promise<void> {
  for (const [block, members] of Map.groupBy(ids, blockOf)) {
    const ranges = members.map((id) => `${pack(id, 0)}-${pack(id, WEIGHTS - 1)}`);
    // These characters can also be letters of a term. Those have a space after them on their line, and must stay.
    const own = new RegExp(`[${ranges.join('')}](?![^\n]* )`, 'g');
    await rewriteBlock(stores, block, (lines) => lines.replace(own, '').replace(/\n[^ ]+ (?=\n|$)/g, ''));
  }
}

async function rewriteBlock(
  { words }: Writable<'words'>,
  block: number,
  edit: (lines: string, bucket: number) => string,
): Promise<void> {
  const rewrite = async (bucket: number): Promise<void> => {
    const before = (await words.get([bucket, block]))?.lines ?? '';
    const lines = edit(before, bucket);
    if (lines !== before) await (lines ? words.put({ bucket, block, lines }) : words.delete([bucket, block]));
  };
  await Promise.all(Array.from({ length: BUCKETS }, (_, bucket) => rewrite(bucket)));
}

export interface Occurrences {
  /** By version id; 0 where the version lacks the term. */
  weights: Float32Array;
  pageCount: number;
}

export interface IndexReader {
  /** The versions that have every term of one of the needles. A longer word that starts with a term counts half. */
  lookUp(clause: Clause): Promise<Occurrences>;
  /** Reads the whole index while nothing else is going on, so that no search waits for the disk. */
  preload(signal: AbortSignal): Promise<void>;
}

/** Keeps what it has read, so it is good only until the library changes. */
export function indexReader(): IndexReader {
  const buckets = new Map<number, Promise<BucketRecords>>();
  const recordsOf = (bucket: number): Promise<BucketRecords> => {
    const records =
      buckets.get(bucket) ??
      database().then((db) => db.getAll('words', IDBKeyRange.bound([bucket, 0], [bucket, Infinity])));
    buckets.set(bucket, records);
    return records;
  };
  let searchedAt = -Infinity;
  const weightsOf = async ({ terms, asPrefix }: Needle): Promise<Float32Array> => {
    const lists = terms.map(async (term) => weightsIn(await recordsOf(bucketOf(term)), term, asPrefix));
    return combined(await Promise.all(lists), (one, other) => (one > 0 && other > 0 ? Math.max(one, other) : 0));
  };
  return {
    async lookUp(clause) {
      searchedAt = performance.now();
      const weights = combined(await Promise.all(clause.map(weightsOf)), Math.max);
      return { weights, pageCount: weights.filter(Boolean).length };
    },
    async preload(signal) {
      for (let bucket = 0; bucket < BUCKETS && !signal.aborted; bucket++) {
        do await new Promise((resolve) => requestIdleCallback(resolve));
        while (performance.now() - searchedAt < TYPING_MS);
        await recordsOf(bucket);
      }
    },
  };
}

type BucketRecords = { block: number; lines: string }[];

function combined(lists: Float32Array[], combine: (one: number, other: number) => number): Float32Array {
  return lists.reduce((one, other) => {
    const longer = one.length > other.length ? one : other;
    return longer.map((_, id) => combine(one[id] ?? 0, other[id] ?? 0));
  });
}

function weightsIn(records: BucketRecords, term: string, asPrefix: boolean): Float32Array {
  const [name, digit] = lineFor(term);
  const opening = asPrefix ? `\n${name}` : `\n${name} `;
  const weights = new Float32Array(((records.at(-1)?.block ?? 0) + 1) * VERSIONS_IN_BLOCK);
  for (const { block, lines } of records) {
    for (let at = lines.indexOf(opening); at >= 0; at = lines.indexOf(opening, at)) {
      const space = lines.indexOf(' ', at);
      const share = space === at + 1 + name.length ? 1 : 0.5;
      for (at = space + 1; lines.charCodeAt(at) >= FIRST_CODE; at++) {
        const code = lines.charCodeAt(at);
        const id = block * VERSIONS_IN_BLOCK + placeIn(code);
        const weight = digit === undefined ? (code % WEIGHTS) * share : Number(code % WEIGHTS === digit);
        if (weight > (weights[id] ?? 0)) weights[id] = weight;
      }
    }
  }
  return weights;
}
