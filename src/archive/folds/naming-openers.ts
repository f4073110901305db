import { type Draft, rootOf, select } from '../draft.ts';
import { type StyleProbe, targetOf } from '../unseen/style-probe.ts';
import { isClickable, saysAct, saysOpen, takesSwitch } from './controls.ts';
import type { Pair } from './folds.ts';
import { isMessage } from './standing-openers.ts';

const NAMING_CONTROLS =
  'a:is([href^="#"], [href^=javascript], :not([href])), button, [role=button], :is(li, span):is([data-target], [data-tab])';
const ACTS_IN_CODE = /copy|clipboard|submit|send|fetch|^(value|textContent|innerText|innerHTML)$/i;
const NAMES_A_PART =
  /^data-(?!.*(clip|copy)).*(target|toggle|tab|modal|open|show|panel|pane|collapse|dialog|popup|note|href)/;

/** Controls that name a part, by a link, a data attribute or a handler. A footnote may be in a hidden list. */
export function namingOpeners(parts: ReadonlySet<Element>, draft: Draft, probe: StyleProbe): Pair[] {
  const partAround = (element: Element | null): Element | undefined =>
    element === null || parts.has(element) ? (element ?? undefined) : partAround(element.parentElement);
  const candidates = parts.size > 0 ? select(draft, NAMING_CONTROLS) : [];
  const handling = [...draft.handled].flatMap(([control, names]) => namedByHandler(control, names, parts));
  const naming = candidates.flatMap((control): Pair[] => {
    const named = targetOf(control) ?? namedByData(control);
    const around = named && partAround(named);
    const part = around && (around === named || (control.matches('a') && saysOpen(control))) ? around : undefined;
    const opens = part && !part.contains(control) && isClickable(control, probe) && takesSwitch(control);
    return opens ? [[control, part]] : [];
  });
  return [...naming, ...handling];
}

/** Of several parts, a handler mostly shows the first and hides the others. */
function namedByHandler(control: Element, names: string[], parts: ReadonlySet<Element>): Pair[] {
  if (!control.isConnected || names.some((name) => ACTS_IN_CODE.test(name))) return [];
  const part = names.map((name) => rootOf(control).getElementById(name)).find((named) => named && parts.has(named));
  const opens =
    part &&
    !part.contains(control) &&
    !isMessage(part) &&
    takesSwitch(control) &&
    (saysOpen(control) || !saysAct(control));
  return opens ? [[control, part]] : [];
}

function namedByData(control: Element): Element | undefined {
  for (const name of control.getAttributeNames()) {
    const value = NAMES_A_PART.test(name) && control.getAttribute(name)?.replace(/^[#.]/, '');
    if (!value) continue;
    const root = rootOf(control);
    const ofClass = name.endsWith('toggle') ? root.querySelectorAll(`.${CSS.escape(value)}`) : [];
    const named = root.getElementById(value) ?? (ofClass.length === 1 ? ofClass[0] : undefined);
    if (named) return named;
  }
  return undefined;
}
