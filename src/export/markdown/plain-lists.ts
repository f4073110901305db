import { makeElement } from '../../extract/make-element.ts';

const ROMAN: [string, number][] = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

const LARGEST_ROMAN = 3999;

/** Rewrites the lists that Markdown has no form for. */
export function plainLists(page: Element): void {
  for (const box of page.querySelectorAll(':is(ol, ul, menu) > :not(li, ol, ul, menu):has(> li)'))
    box.replaceWith(...box.childNodes);
  for (const list of page.querySelectorAll('ol, ul, menu')) adoptStrays(list);
  for (const list of page.querySelectorAll<HTMLOListElement>('ol')) spellOutMarkers(list);
}

/** Browsers indent a list that stands directly in a list, as if it were in the item before it. */
function adoptStrays(list: Element): void {
  let item: Element | undefined;
  for (const child of Array.from(list.childNodes)) {
    if (child instanceof HTMLLIElement) item = child;
    else if (child instanceof Element || child.textContent?.trim()) {
      item ??= list.insertBefore(list.ownerDocument.createElement('li'), child);
      item.append(child);
    }
  }
}

/** Markdown counts only upwards by one, in digits. Any other markers become the items' first words. */
function spellOutMarkers(list: HTMLOListElement): void {
  const items = [...list.children].filter((child) => child instanceof HTMLLIElement);
  const step = list.reversed ? -1 : 1;
  let next = list.reversed && !list.hasAttribute('start') ? items.length : list.start;
  const numbers = items.map((item) => {
    const number = item.hasAttribute('value') ? item.value : next;
    next = number + step;
    return number;
  });
  const [first = 1] = numbers;
  const isPlain =
    !/^[ai]$/i.test(list.type) && first >= 0 && numbers.every((number, place) => number === first + place);
  if (isPlain) return list.setAttribute('start', String(first));
  for (const [place, item] of items.entries()) {
    const line = item.querySelector(':scope > p:first-child');
    const opening = line && item.textContent.trim().startsWith(line.textContent.trim()) ? line : item;
    opening.prepend(`${markerOf(numbers[place] ?? 0, list.type)}. `);
  }
  list.replaceWith(makeElement(list.ownerDocument, 'ul', {}, ...items));
}

function markerOf(number: number, type: string): string {
  if (number < 1 || number > LARGEST_ROMAN || !/^[ai]$/i.test(type)) return String(number);
  const marker = /a/i.test(type) ? inLetters(number) : inRoman(number);
  return type === type.toUpperCase() ? marker.toUpperCase() : marker;
}

function inLetters(number: number): string {
  return number < 1 ? '' : inLetters(Math.floor((number - 1) / 26)) + (((number - 1) % 26) + 10).toString(36);
}

function inRoman(number: number): string {
  const [numeral, value] = ROMAN.find(([, worth]) => worth <= number) ?? [];
  return numeral && value ? numeral + inRoman(number - value) : '';
}
