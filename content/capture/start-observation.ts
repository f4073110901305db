import { addStyleTo, snapshotSiblings, snapshotTree } from '../../src/archive/snapshot-tree.ts';
import type { SnapshotElement, SnapshotNode } from '../../src/model/archive/snapshot.ts';
import { HIGHLIGHTER_TAG } from '../../src/model/marks/marks.ts';
import { noteFontUse } from './styles/fonts.ts';
import { observeControl } from './elements/form-state.ts';
import { observeAnimations } from './elements/layout-state.ts';
import { keepPixelsNow } from './pictures/pictures.ts';
import { observeReadingLayout } from './styles/reading-layout.ts';
import { sampleEarlierPart } from './sample-appearances.ts';
import { type EarlierChild, liveOf, type Observation } from './observation.ts';
import { observeElement } from './elements/live-element.ts';
import { anyShadowRoot } from './elements/shadow-root.ts';
import { sheetSources } from './styles/sheet-sources.ts';

/** What the observations of one document's parts have in common. */
type Shared = Pick<
  Observation,
  | 'opening'
  | 'forReading'
  | 'secrets'
  | 'typed'
  | 'fontUses'
  | 'requests'
  | 'sourceOf'
  | 'problems'
  | 'pictures'
  | 'earlierShadows'
  | 'scrolledByScript'
>;
type ChildrenOf = (parent: Element) => EarlierChild[] | undefined;

export function startObservation(forReading: boolean): Observation {
  return observationWith({
    opening: { url: document.URL, title: document.title },
    forReading,
    secrets: new Set(),
    typed: new Set(),
    fontUses: new Map(),
    requests: new Map(),
    sourceOf: sheetSources(),
    problems: [],
    pictures: [],
    earlierShadows: [],
  });
}

/** Records a part as it is now, with all that could not be learnt once the page has emptied or reused it. */
export function recordApart(
  part: Element,
  whole: Observation,
  { childrenOf, isSampled }: { childrenOf: ChildrenOf; isSampled: boolean },
): SnapshotElement {
  const observation = observationWith(whole, childrenOf);
  const record = snapshotTree(part, observation);
  keepPixelsNow(observation);
  observeAnimations(part.getAnimations({ subtree: true }), observation);
  if (whole.forReading) observeReadingLayout(observation);
  else if (isSampled) sampleEarlierPart(observation);
  for (const root of observation.shadowRoots) {
    const shadow = observation.records.get(root.host)?.shadow;
    if (shadow) whole.earlierShadows.push([root, shadow]);
  }
  return record;
}

function observationWith(shared: Shared, childrenOf?: ChildrenOf): Observation {
  const observation: Observation = {
    ...shared,
    records: new Map(),
    shadowRoots: [],
    earlierChildren: new Map(),
    earlierAppearances: new Map(),
    shownEarlier: new Set(),
    extraStyles: new Map(),
    drawings: [],
    sheetOwners: [],
    frames: [],
    scrolledPanes: [],
    observe(element, record) {
      observation.records.set(element, record);
      const children = childrenOf ? childrenOf(element) : observation.earlierChildren.get(element);
      if (children) record.children = children.flatMap((child) => recordOf(child, observation) ?? []);
      observeShadowRoot(element, record, observation);
      observeElement(element, record, observation);
      const appearance = observation.earlierAppearances.get(element);
      if (appearance) record.attributes = [...appearance.attributes];
      observeControl(element, record, observation);
      observeText(element, record, observation);
      for (const style of [appearance?.animated, observation.extraStyles.get(element)])
        if (style) addStyleTo(record, style);
    },
  };
  return observation;
}

function recordOf({ node, record }: EarlierChild, { records }: Observation): SnapshotNode | undefined {
  return record ?? (node instanceof Text ? node.data : records.get(node));
}

function observeShadowRoot(host: Element, record: SnapshotElement, observation: Observation): void {
  const root = anyShadowRoot(host);
  // The highlighter's root holds notes and a frame, and no copy has it.
  if (!root || host.localName === HIGHLIGHTER_TAG) return;
  observation.shadowRoots.push(root);
  // A selection takes a component whole or not at all.
  const children = snapshotSiblings(root.firstChild, { observe: observation.observe });
  record.shadow = { children, adopted: [], closed: root.mode === 'closed' };
  if (root.slotAssignment === 'manual') nameManualSlots(root, record, observation);
}

/** Markup can only assign by name, so each slot and what a script gave it get a name of their own. */
function nameManualSlots(root: ShadowRoot, host: SnapshotElement, { records }: Observation): void {
  const assigned: SnapshotElement[] = [];
  for (const [index, slot] of root.querySelectorAll('slot').entries()) {
    const slotRecord = records.get(slot);
    if (slotRecord) liveOf(slotRecord).slot = `slot-${index}`;
    for (const node of slot.assignedNodes()) {
      const record = node instanceof Element ? records.get(node) : { tag: 'span', children: [node.textContent ?? ''] };
      if (!record) continue;
      liveOf(record).slotted = `slot-${index}`;
      assigned.push(record);
    }
  }
  const unassigned = (host.children ?? []).filter((child) => typeof child !== 'string' && !assigned.includes(child));
  host.children = [...assigned, ...unassigned];
}

const COLLAPSIBLE = /[ \t\r\n]{2}|\t/;
const TABLE_PARTS = /^(table|thead|tbody|tfoot|tr)$/;

function observeText(element: Element, record: SnapshotElement, { fontUses }: Observation): void {
  if (record.tag === 'style' || record.tag === 'noscript') return;
  let text = '';
  for (const child of record.children ?? []) if (typeof child === 'string') text += child;
  for (const child of record.shadow?.children ?? []) if (typeof child === 'string') text += child;
  if (!text) return;
  const isTablePart = TABLE_PARTS.test(record.tag);
  const mayCollapse = isTablePart || COLLAPSIBLE.test(text);
  const hasLetters = document.fonts.size > 0 && text.trim() !== '';
  if (!mayCollapse && !hasLetters) return;
  const style = getComputedStyle(element);
  if (hasLetters) noteFontUse(fontUses, style, text);
  if (!mayCollapse) return;
  // Slotted text takes its white-space from the slot.
  const keepsSpace =
    record.shadow || style.whiteSpaceCollapse !== 'collapse' || (isTablePart && !style.display.includes('table'));
  if (keepsSpace) liveOf(record).keepsSpace = true;
}
