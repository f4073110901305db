import { withoutCredentials } from '../../model/address/credentials.ts';
import type { Snapshot, SnapshotElement, SnapshotNode } from '../../model/archive/snapshot.ts';
import { attributeOf } from '../snapshot-tree.ts';
import { eraseEchoes } from './erase-echoes.ts';
import { passwordEraser } from './password-eraser.ts';
import { PASSWORD_SIGN } from './password-sign.ts';

/** Anything shorter is a part of too many ordinary words and numbers. */
const SHORTEST_TRACED = 4;
/** The attributes that a reader sees as text, where an address with a user in it may be an example. */
const SHOWN_ATTRIBUTE = /^(value|title|alt|placeholder|label|aria-label)$/;
/** Where scripts keep a field's value. */
const STATE_ATTRIBUTE = /^(value$|data-|aria-value|ng-)/;
const LABELLING_TAG = /^(a|button|h[1-6]|label|legend|option|summary|th|title)$/;
const EMBEDDED_FILE = /;base64,[\w+/]*/g;

interface Secrets {
  passwords: string[];
  erase: (text: string) => string;
}

/**
 * Finishes a snapshot. Its tree is written out without the passwords that were typed into the page or stand in its
 * address, and no address keeps its credentials, so that no pass or writer can leak them. Nor does it echo `typed`.
 */
export function sealSnapshot(
  { tree, frames, pictures, ...about }: Omit<Snapshot, 'tree' | 'markupSize'> & { tree: SnapshotElement },
  passwords: Iterable<string> = [],
  typed: Iterable<string> = [],
): Snapshot {
  const secrets = secretsOf([...passwords, passwordIn(about.url)]);
  eraseInElement(tree, secrets);
  eraseEchoes(
    tree,
    [...passwords].filter((secret) => /^[\d -]{6,}$/.test(secret)),
    [...typed],
  );
  const json = JSON.stringify(tree);
  const embeddedSize = json.matchAll(EMBEDDED_FILE).reduce((sum, [file]) => sum + file.length, 0);
  const markupSize = json.length - embeddedSize;
  return { ...erasedInData(about, secrets), tree: new Blob([json]), markupSize, frames, pictures };
}

function passwordIn(address: string): string {
  const written = URL.parse(address)?.password ?? '';
  // Unlike decodeURIComponent, this takes a stray percent sign.
  return new URLSearchParams(`=${written.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? '';
}

function secretsOf(candidates: string[]): Secrets {
  // The longest go first, since one may hold another.
  const passwords = candidates
    .filter(({ length }) => length >= SHORTEST_TRACED)
    .sort((one, other) => other.length - one.length);
  const erasers = passwords.map(passwordEraser);
  return { passwords, erase: (text) => erasers.reduce((rest, erase) => erase(rest), text) };
}

function eraseInElement(record: SnapshotElement, secrets: Secrets): void {
  const { tag, attributes = [], children = [], shadow, live } = record;
  for (let index = 0; index < attributes.length; index += 2) {
    const [name = '', value = ''] = [attributes[index], attributes[index + 1]];
    const isCopy = secrets.passwords.includes(value) && STATE_ATTRIBUTE.test(name) && !isButton(record);
    attributes[index + 1] = isCopy ? '' : secrets.erase(SHOWN_ATTRIBUTE.test(name) ? value : withoutCredentials(value));
  }
  if (live) record.live = erasedInData(live, secrets);
  eraseInChildren(children, tag, secrets);
  if (shadow) eraseInChildren(shadow.children, tag, secrets);
}

function isButton(record: SnapshotElement): boolean {
  return /^(submit|button|reset)$/.test(attributeOf(record, 'type') ?? '');
}

function eraseInChildren(children: SnapshotNode[], tag: string, secrets: Secrets): void {
  for (const [index, child] of children.entries()) {
    if (typeof child !== 'string') eraseInElement(child, secrets);
    else if (secrets.passwords.length > 0) {
      const isCopy = secrets.passwords.includes(child.trim()) && !LABELLING_TAG.test(tag) && !PASSWORD_SIGN.test(child);
      children[index] = isCopy ? '' : secrets.erase(child);
    }
  }
}

/** Plain data with every string cleaned, whatever its fields. Its addresses then still match those in the tree. */
function erasedInData<Data>(data: Data, secrets: Secrets): Data {
  const erased = (value: unknown): unknown => {
    if (typeof value === 'string') return secrets.erase(withoutCredentials(value));
    if (typeof value !== 'object' || value === null || value instanceof Blob) return value;
    if (Array.isArray(value)) return value.map(erased);
    if (value instanceof Set) return new Set(Array.from(value, erased));
    if (value instanceof Map) return new Map(Array.from(value, ([key, inner]) => [erased(key), erased(inner)]));
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, erased(inner)]));
  };
  return erased(data) as Data;
}
