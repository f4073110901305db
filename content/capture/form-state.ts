import { setAttributeOf } from '../../src/archive/snapshot-tree.ts';
import type { SnapshotElement } from '../../src/model/snapshot.ts';
import { liveOf, type Observation } from './observation.ts';

/** "Show password" turns the field into plain text, but leaves its other signs. */
const SECRET_FIELD = /passw|passphrase|pwd|one-time-code|cc-csc/i;
const SHORTEST_TRACED_PASSWORD = 4;

const flag = (on: boolean): string | undefined => (on ? '' : undefined);

/** Writes what the reader typed, ticked and chose into the record, where markup says it. */
export function observeControl(element: Element, record: SnapshotElement, { passwords }: Observation): void {
  if (record.tag === 'textarea' && element instanceof HTMLTextAreaElement) record.children = [element.value];
  if (record.tag === 'option' && element instanceof HTMLOptionElement)
    change(record, 'selected', element.defaultSelected, element.selected);
  if (record.tag !== 'input' || !(element instanceof HTMLInputElement)) return;
  if (element.type === 'checkbox' || element.type === 'radio') {
    change(record, 'checked', element.defaultChecked, element.checked);
    if (element.indeterminate) (liveOf(record).states ??= []).push(':indeterminate');
  } else if (isSecret(element)) {
    if (element.value.length >= SHORTEST_TRACED_PASSWORD) passwords.add(element.value);
    setAttributeOf(record, 'value', undefined);
  } else if (element.value !== element.defaultValue && element.type !== 'file') {
    setAttributeOf(record, 'value', element.value);
  }
}

function change(record: SnapshotElement, name: string, before: boolean, now: boolean): void {
  if (before !== now) setAttributeOf(record, name, flag(now));
}

function isSecret(input: HTMLInputElement): boolean {
  if (input.type !== 'text') return input.type === 'password';
  const masked = getComputedStyle(input).getPropertyValue('-webkit-text-security');
  return (
    SECRET_FIELD.test(`${input.name} ${input.id} ${input.getAttribute('autocomplete')}`) ||
    /disc|circle|square/.test(masked)
  );
}

/** Scripts copy a password into other fields and into data attributes. */
export function eraseCopiesOfPasswords({ passwords, records }: Observation): void {
  if (passwords.size === 0) return;
  for (const record of records.values()) {
    const { attributes = [] } = record;
    for (let index = 0; index < attributes.length; index += 2) {
      const holdsOne = [...passwords].some((password) => attributes[index + 1]?.includes(password));
      if (holdsOne && /^(value$|data-|aria-value|ng-)/.test(attributes[index] ?? '')) attributes[index + 1] = '';
    }
    if (record.children?.length === 1 && passwords.has(record.children[0] as string)) record.children = [];
  }
}
