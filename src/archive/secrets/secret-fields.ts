import type { SnapshotElement } from '../../model/archive/snapshot.ts';
import { drawnAround } from '../drawn-parent.ts';
import { setAttributeOf } from '../snapshot-tree.ts';
import { isMasked } from '../unseen/concealment.ts';
import { accountNumbersIn, cardNumbersIn } from './check-digits.ts';
import { ACCOUNT, CARD_OR_CODE } from './field-signs.ts';
import { PASSWORD_SIGN } from './password-sign.ts';

export type Field = HTMLInputElement | HTMLTextAreaElement;

const TAKES_TEXT = /^(text|password|tel|number|search|email|url|textarea)$/;
/** A field beside a password, whose name mentions it. */
const NOT_THE_PASSWORD = /hint|search|question|e-?mail|user|forgot/i;
const NAMING_ATTRIBUTES = ['name', 'id', 'class', 'placeholder', 'aria-label', 'title', 'autocomplete'];
const REVEALS = /show|hide|reveal|toggle/i;
/** A longer text is an explanation, and not a label. */
const LONGEST_LABEL = 60;
/** No words, as a street has. */
const CODE = /^([\dA-Z -]+|[\w-]*\d[\w-]*)$/;
const CODE_BOXES = { fewest: 4, most: 8 };

export function isTextField(element: Element): element is Field {
  return (
    (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) && TAKES_TEXT.test(element.type)
  );
}

export function setValueOf(record: SnapshotElement, value: string): void {
  if (record.tag === 'textarea') record.children = [value];
  else setAttributeOf(record, 'value', value || undefined);
}

/**
 * Writes a field's value into its record, without what is secret. That goes into `traced`, to be erased wherever the
 * page copied it. An account number does not, since an invoice may show it on purpose.
 */
export function recordField(field: Field, record: SnapshotElement, traced: Set<string>): void {
  const { value } = field;
  const isSecret = value === '' ? field.type === 'password' : holdsPassword(field) || holdsCode(field);
  const cards = cardNumbersIn(value);
  for (const secret of [...(isSecret && !isOneOfSeveral(field) ? [value] : []), ...cards.flatMap(spellingsOfCard)])
    traced.add(secret);
  const numbers = [...cards, ...accountNumbersIn(value)];
  if (isSecret || (/\d{4}/.test(value) && isNamed(field, ACCOUNT))) setValueOf(record, '');
  else if (numbers.length > 0)
    setValueOf(
      record,
      numbers.reduce((rest, number) => rest.replace(number, ''), value),
    );
  else if (value !== field.defaultValue || record.tag === 'textarea') setValueOf(record, value);
}

/** "Show password" turns a field into plain text. Whatever sign of its purpose is left then counts. */
function holdsPassword(field: Field): boolean {
  if (field.type === 'password') return true;
  if (isMasked(getComputedStyle(field))) return true;
  if (!/^(text|tel|number)$/.test(field.type)) return false;
  return (
    namesOf(field).some((name) => PASSWORD_SIGN.test(name) && !NOT_THE_PASSWORD.test(name)) ||
    /passw|pwd/i.test(`${field.name} ${field.id}`) ||
    hasRevealButton(field)
  );
}

/** A card's number or security code, or a one-time code. */
function holdsCode(field: Field): boolean {
  if (field.type === 'textarea') return false;
  const { value } = field;
  const isCodeAlone = /^\d{6,8}$/.test(value) && isNamed(field, /^\s*(code|kode?|código|код)\s*$/i);
  return isCodeAlone || (CODE.test(value) && isNamed(field, CARD_OR_CODE)) || isOneOfSeveral(field);
}

/** A code may be typed one sign to a box, and a number one group to a box. */
function isOneOfSeveral(field: Field): boolean {
  if (field.value.length > 6) return false;
  // The lists are live, and count no further than they are asked to.
  const row = drawnAround(field)
    .slice(1, 5)
    .map((box) => box.getElementsByTagName('input'))
    .find((inputs) => inputs[2]);
  const boxes =
    row && !row[2 * CODE_BOXES.most] ? [...row].filter((box) => isTextField(box) && box.value.length <= 6) : [];
  const isCode =
    boxes.length >= CODE_BOXES.fewest &&
    boxes.length <= CODE_BOXES.most &&
    boxes.every(({ maxLength }) => maxLength === 1);
  const joined = boxes.map(({ value }) => value).join(' ');
  return (
    isCode ||
    (field.value.length > 2 &&
      [...cardNumbersIn(joined), ...accountNumbersIn(joined)].some((number) => number.includes(field.value)))
  );
}

export function spellingsOfCard(written: string): string[] {
  const digits = written.replace(/\D/g, '');
  return [written, digits, digits.replace(/\d{4}(?=\d)/g, '$& ')];
}

/** Reads `cardNumber`, `card_number` and `card-number` alike. */
function isNamed(field: Field, sign: RegExp): boolean {
  return namesOf(field).some((name) => sign.test(name.replace(/(?<=[a-z])(?=[A-Z])|[_.[\]-]/g, ' ')));
}

function namesOf(input: Field): string[] {
  const own = NAMING_ATTRIBUTES.map((name) => input.getAttribute(name) ?? '');
  const labels = [...(input.labels ?? []), ...(input.ariaLabelledByElements ?? [])];
  const hasName = labels.length > 0 || own.some((name) => NOT_THE_PASSWORD.test(name));
  const texts = (hasName ? labels : [nodeBefore(input)]).map((label) => label?.textContent?.trim() ?? '');
  return [...own, ...texts.filter(({ length }) => length <= LONGEST_LABEL)];
}

/** Many forms have no label element, only the words before the field or before a box that holds it alone. */
function nodeBefore(field: Field): Node | undefined {
  for (const box of drawnAround(field).slice(0, 4)) {
    if (box.getElementsByTagName('input')[1]) return undefined;
    const before = box.previousSibling?.textContent?.trim() ? box.previousSibling : box.previousElementSibling;
    if (before) return before instanceof Element && before.querySelector('input') ? undefined : before;
  }
  return undefined;
}

function hasRevealButton(input: Field): boolean {
  const box = input.parentElement;
  if (!box || box instanceof HTMLFormElement || box.querySelectorAll('input:not([type=checkbox])').length > 1)
    return false;
  return [...box.querySelectorAll('button, [role=button], label')].some((button) => {
    const name = `${button.getAttribute('aria-label')} ${button.getAttribute('title')} ${button.textContent}`;
    return REVEALS.test(name) && PASSWORD_SIGN.test(name);
  });
}
