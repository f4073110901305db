import { cardNumbersIn } from '../../../src/archive/secrets/check-digits.ts';
import {
  type Field,
  isTextField,
  recordField,
  setValueOf,
  spellingsOfCard,
} from '../../../src/archive/secrets/secret-fields.ts';
import { attributeOf, setAttributeOf } from '../../../src/archive/snapshot-tree.ts';
import type { SnapshotElement } from '../../../src/model/archive/snapshot.ts';
import { liveOf, type Observation } from '../observation.ts';

const flag = (on: boolean): string | undefined => (on ? '' : undefined);

/** In characters. Less than this in an editor is a draft, and more may be the page's own content. */
const LONGEST_DRAFT = 200;

/** Writes what the reader typed, ticked and chose into the record, where markup says it. */
export function observeControl(element: Element, record: SnapshotElement, observation: Observation): void {
  if (isTextField(element)) recordField(element, record, observation.secrets);
  else if (record.tag === 'option' && element instanceof HTMLOptionElement)
    change(record, 'selected', element.defaultSelected, element.selected);
  else if (record.tag === 'input' && element instanceof HTMLInputElement) observeInput(element, record);
  else if (isEditor(element, record))
    for (const card of cardNumbersIn(element.innerText).flatMap(spellingsOfCard)) observation.secrets.add(card);
  if (observation.isStill) leaveOutTyped(element, record, observation);
}

function isEditor(element: Element, record: SnapshotElement): element is HTMLElement {
  const mayBe = record.tag === 'body' || attributeOf(record, 'contenteditable') !== undefined;
  return mayBe && element instanceof HTMLElement && element.isContentEditable;
}

function observeInput(input: HTMLInputElement, record: SnapshotElement): void {
  if (input.type === 'checkbox' || input.type === 'radio') {
    change(record, 'checked', input.defaultChecked, input.checked);
    if (input.indeterminate) (liveOf(record).states ??= []).push(':indeterminate');
  } else if (input.value !== input.defaultValue && input.type !== 'file') setAttributeOf(record, 'value', input.value);
}

/** Nothing tells what the page put into a field from what was typed there, since frameworks copy that into the markup. */
function leaveOutTyped(element: Element, record: SnapshotElement, { typed, problems }: Observation): void {
  const isField =
    isTextField(element) || (element instanceof HTMLInputElement && /date|time|month|week/.test(element.type));
  if (isField && !element.matches('[readonly], :disabled')) {
    const { value, defaultValue } = element as Field;
    setValueOf(record, '');
    // What the page put there, or what was searched for, may stand in its text too.
    const isTyped = value !== defaultValue || element.matches(':focus, :user-valid, :user-invalid');
    if (isTyped && !element.matches('[type=search], [role=searchbox], [role=search] *')) typed.add(value);
    return;
  }
  if (!isEditor(element, record)) return;
  const text = element.innerText.trim();
  record.children = [];
  typed.add(text);
  if (text)
    problems.push({ subject: 'content', reason: 'editable', weight: text.length > LONGEST_DRAFT ? 'lost' : 'note' });
}

function change(record: SnapshotElement, name: string, before: boolean, now: boolean): void {
  if (before !== now) setAttributeOf(record, name, flag(now));
}
