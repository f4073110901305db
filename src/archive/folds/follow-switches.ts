import {
  addFlag,
  keyOf,
  FLAGS,
  preludesOf,
  rewriteSelectors,
  type Subject,
  subjectsIn,
} from '../css/rewrite-selectors.ts';
import { select } from '../draft.ts';
import type { Pass } from '../pass.ts';
import { SWITCH } from './switchboard.ts';

const IS_ON = `:has(>${SWITCH}:checked)`;

/** An opener as it is, and as its script would leave it in each state. */
interface Opener {
  element: Element;
  isOn: boolean;
  on: Element;
  off: Element;
}

/** The page's rules for an open accordion or a selected tab now follow the switch that stands in for the script. */
export const followSwitches: Pass = (draft) => {
  const switches = select(draft, `${SWITCH}:not([data-sp-switch=behind])`);
  if (switches.length === 0) return;
  const groups = Map.groupBy(switches, (input) => input.getAttribute('name') ?? input);
  const stateNames = new Set(['aria-expanded', 'aria-selected', 'collapsed']);
  const openers = [...groups.values()].flatMap((group) => {
    const selectedOnly = classesOfSelected(group);
    for (const name of selectedOnly) stateNames.add(name.toLowerCase());
    return group.map((input) => openerOf(input, selectedOnly));
  });
  const preludes = preludesOf(draft, (prelude) =>
    stateNames.values().some((name) => prelude.toLowerCase().includes(name)),
  );
  const follows = ({ part, confined }: Subject): boolean =>
    !confined && (part.kind === 'class' || part.kind === 'attribute') && stateNames.has(part.name);

  const texts = new Map<string, string>();
  for (const [key, { part }] of new Map(
    subjectsIn(preludes)
      .filter(follows)
      .map((subject) => [keyOf(subject), subject]),
  )) {
    if (!CSS.supports(`selector(${key})`)) continue;
    // An opener whose markup disagrees with its panel is left as it looks.
    const changing = openers.filter(
      ({ element, isOn, on, off }) =>
        on.matches(key) !== off.matches(key) && element.matches(key) === (isOn ? on : off).matches(key),
    );
    const [first] = changing;
    if (!first) continue;
    const flag = `s${texts.size.toString(36)}`;
    const holdsWhenOn = first.on.matches(key);
    for (const { element, on } of changing) if (on.matches(key) === holdsWhenOn) addFlag(element, flag);
    texts.set(
      key,
      `:is(${part.text}:where(:not([${FLAGS}~=${flag}])),:where([${FLAGS}~=${flag}]${holdsWhenOn ? IS_ON : `:not(${IS_ON})`}))`,
    );
  }
  if (texts.size > 0)
    rewriteSelectors(draft, preludes, (subject) => (follows(subject) ? texts.get(keyOf(subject)) : undefined));
};

/** The classes that the selected tab has and no other. */
function classesOfSelected(group: Element[]): string[] {
  const { true: selected = [], false: others = [] } = Object.groupBy(
    group,
    (input) => `${input.hasAttribute('checked')}`,
  );
  const classesOf = (input: Element): string[] => [...(input.parentElement?.classList ?? [])];
  return others.length === 0
    ? []
    : selected.flatMap(classesOf).filter((name) => !others.some((other) => classesOf(other).includes(name)));
}

function openerOf(input: Element, selectedOnly: string[]): Opener {
  const element = input.parentElement as Element;
  const inState = (isOn: boolean): Element => {
    const copy = element.cloneNode() as Element;
    for (const name of ['aria-expanded', 'aria-selected'])
      if (copy.hasAttribute(name)) copy.setAttribute(name, String(isOn));
    for (const name of selectedOnly) copy.classList.toggle(name, isOn);
    // Bootstrap's name for an opener whose panel is closed.
    if (!input.hasAttribute('name')) copy.classList.toggle('collapsed', !isOn);
    return copy;
  };
  return { element, isOn: input.hasAttribute('checked'), on: inState(true), off: inState(false) };
}
