import type { LivePage } from '../../../src/model/archive/snapshot.ts';

/** One of these fits most syntaxes, and differs from most initial values. */
const PROBES = ['7px', 'rgb(1, 2, 3)', '7', '7deg', '7%', '7s'];

/**
 * Finds custom properties that CSS.registerProperty() gave an initial value, which no API lists. The probes are
 * animations on the head element, which change no markup and draw nothing.
 */
export function observeRegisteredProperties(css: string[]): LivePage['registeredProperties'] {
  const { head } = document;
  const child = head?.firstElementChild;
  if (!child) return [];
  const known = new Set(
    css.flatMap((text) => Array.from(text.matchAll(/@property\s+(--[\w-]+)/g), ([, name]) => name)),
  );
  const names = [...getComputedStyle(head)].filter((name) => name.startsWith('--') && !known.has(name));
  const whileSet = <Result>(properties: string[], value: string, measure: () => Result): Result => {
    const frame = Object.fromEntries(properties.map((name) => [name, value]));
    const animation = head.animate([frame, frame], { duration: 1, fill: 'both' });
    const result = measure();
    animation.cancel();
    return result;
  };
  const valueOn = (element: Element, name: string): string => getComputedStyle(element).getPropertyValue(name);
  if (names.length === 0) return [];
  const initials = whileSet(names, 'initial', () => names.map((name) => ({ name, initial: valueOn(head, name) })));
  return initials
    .filter(({ initial }) => initial !== '')
    .map(({ name, initial }) => {
      const inherits = PROBES.every((probe) =>
        whileSet([name], probe, () => valueOn(head, name) === valueOn(child, name)),
      );
      return { name, initial, inherits };
    });
}
