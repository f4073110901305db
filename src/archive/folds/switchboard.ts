import { addSheet } from '../css/sheet-owners.ts';
import { addStyle, create, type Draft, type Root, rootOf, select } from '../draft.ts';
import { VOID_TAGS } from '../html/serialise.ts';
import { HTML } from '../namespaces.ts';
import { ownSwitchOf } from './controls.ts';
import type { Styles } from './folds.ts';
import { important } from './open-style.ts';

export const SWITCH = '[data-sp-switch]';
const PANEL = 'data-sp-panel';
const OVERLAY_STYLE = `
  ${SWITCH}, [data-sp-for] {
    all: initial !important;
    position: absolute !important;
    inset: 0 !important;
    width: 100% !important;
    height: 100% !important;
    z-index: 1 !important;
    cursor: pointer !important;
    outline: revert !important;
    visibility: inherit !important;
  }`;
const ANCHORED = 'inset:auto;top:anchor(top);left:anchor(left);width:anchor-size(width);height:anchor-size(height)';
const LONGEST_LABEL = 80;

/** The switches of one document, and the rules that follow them. */
export class Switchboard {
  readonly #draft: Draft;
  /** The page may itself be a copy, with switches of its own. */
  readonly #firstNumber: number;
  readonly #numbers = new Map<Element | string, number>();
  readonly #switches = new Map<Element, Element>();
  readonly #covered = new Set<Element>();
  readonly #rules = new Map<Root, string[]>();

  constructor(draft: Draft) {
    this.#draft = draft;
    const used = select(draft, `[${PANEL}], [id^=sp-switch-]`).flatMap(
      (one) => (one.getAttribute(PANEL) ?? one.id).match(/\d+/g) ?? [],
    );
    this.#firstNumber = used.reduce((most, number) => Math.max(most, Number(number)), 0) + 1;
  }

  /** An opener has one switch, however many parts it opens. With a `group`, only one of its switches is on. */
  switchOver(opener: Element, isOn: boolean, group?: Element): Element {
    const label = opener.getAttribute('aria-label') ?? opener.getAttribute('value') ?? opener.textContent.trim();
    const input =
      this.#switches.get(opener) ?? ownSwitchOf(opener) ?? this.#layOver(opener, this.#input(isOn, group, label));
    input.id ||= `sp-switch-${this.#numberOf(input)}`;
    this.#switches.set(opener, input);
    return input;
  }

  /** For the keyboard, where no control stands for this one switch. */
  switchBehind(control: Element, isOn: boolean, group: Element, label: string): Element {
    const input = this.#layOver(control, this.#input(isOn, group, label));
    input.setAttribute('data-sp-switch', 'behind');
    addStyle(input, 'pointer-events:none!important');
    return input;
  }

  labelOver(control: Element, input: Element): Element {
    return this.#layOver(control, create(this.#draft, 'label', { for: input.id, 'data-sp-for': '' }));
  }

  /** One selector for these very elements. */
  selectorOf(elements: Element[]): string {
    const key = elements.map((element) => this.#numberOf(element)).join();
    if (!this.#numbers.has(key))
      for (const element of elements)
        element.setAttribute(PANEL, [element.getAttribute(PANEL), this.#numberOf(key)].filter(Boolean).join(' '));
    return `[${PANEL}~="${this.#numberOf(key)}"]`;
  }

  /** Gives elements their styles while something in their root matches a selector. */
  restyle(condition: string, styles: Styles): void {
    const parts = [...styles.keys()].filter(({ isConnected }) => isConnected);
    for (const [style, alike] of Map.groupBy(parts, (part) => styles.get(part))) {
      const root = rootOf(alike[0] as Element);
      this.#rulesOf(root).push(`${when(condition, this.selectorOf(alike), root)}{${style}}`);
    }
    // Nothing in a sheet beats an important declaration in an attribute.
    for (const part of parts) {
      const style = part.getAttribute('style');
      if (style) part.setAttribute('style', style.replace(/(none|hidden|opacity:\s*0)\s*!\s*important/gi, '$1'));
    }
  }

  /** In the first layer, whose important declarations beat those of all others. */
  addRules(): void {
    for (const [root, rules] of this.#rules) addSheet(this.#draft, root, `@layer{${OVERLAY_STYLE}${rules.join('')}}`);
  }

  #input(isOn: boolean, group: Element | undefined, label: string): Element {
    const input = create(this.#draft, 'input', {
      ...(group ? { type: 'radio', name: `sp-tabs-${this.#numberOf(group)}` } : { type: 'checkbox' }),
      ...(isOn && { checked: '' }),
      'data-sp-switch': '',
      'aria-label': label.slice(0, LONGEST_LABEL),
    });
    input.id = `sp-switch-${this.#numberOf(input)}`;
    return input;
  }

  #layOver(control: Element, overlay: Element): Element {
    this.#rulesOf(rootOf(control));
    const placement = this.#draft.folds.placements.get(control);
    const anchor = `--sp-${this.#numberOf(control)}`;
    if (placement === 'anchored') addStyle(overlay, important(`position-anchor:${anchor};${ANCHORED}`));
    if (placement !== 'inside' && !this.#covered.has(control))
      addStyle(control, placement === 'anchored' ? `anchor-name:${anchor}` : 'position:relative;inset:auto');
    this.#covered.add(control);
    // The first slide's back arrow is needed on the second, and a disabled button swallows clicks.
    if (overlay.matches('label')) control.removeAttribute('disabled');
    const takesChildren = control.namespaceURI === HTML && !control.shadowRoot && !VOID_TAGS.test(control.localName);
    // A row takes only cells.
    if (takesChildren) (control.matches('tr') ? (control.firstElementChild ?? control) : control).append(overlay);
    else control.after(overlay);
    const inner = [...control.querySelectorAll(`a[href]:not([href="#"]), select, textarea, input:not(${SWITCH})`)];
    // These go on working, above the switch.
    if (inner.length > 0)
      this.#rulesOf(rootOf(control)).push(`:where(${this.selectorOf(inner)}){position:relative;z-index:2}`);
    return overlay;
  }

  #numberOf(thing: Element | string): number {
    return this.#firstNumber + (this.#numbers.get(thing) ?? this.#numbers.set(thing, this.#numbers.size).size - 1);
  }

  #rulesOf(root: Root): string[] {
    return this.#rules.get(root) ?? (this.#rules.set(root, []).get(root) as string[]);
  }
}

/** A shadow root has no element around all others to ask. */
function when(condition: string, target: string, root: Root): string {
  const has = `:has(${condition})`;
  if (root instanceof Document) return `:root${has} ${target}`;
  const holder = `:is(${has},${condition})`;
  return `${has} ${target},${has}${target},${holder}~${target},${holder}~* ${target},${target}:has(~${condition},~* ${condition})`;
}
