import { addStyleTo, snapshotSiblings } from '../../src/archive/snapshot-tree.ts';
import type { SnapshotElement } from '../../src/model/snapshot.ts';
import { noteFontUse } from './fonts.ts';
import { observeControl } from './form-state.ts';
import { liveOf, type Observation } from './observation.ts';
import { observeElement } from './live-element.ts';
import { anyShadowRoot } from './shadow-root.ts';
import { sheetSources } from './sheet-sources.ts';

export function startObservation(): Observation {
  const observation: Observation = {
    records: new Map(),
    shadowRoots: [],
    recycledRows: new Map(),
    extraStyles: new Map(),
    drawings: [],
    sheetOwners: [],
    frames: [],
    scrolledPanes: [],
    passwords: new Set(),
    fontUses: new Map(),
    requests: new Map(),
    sourceOf: sheetSources(),
    problems: [],
    observe(element, record) {
      observation.records.set(element, record);
      record.children = observation.recycledRows.get(element) ?? record.children;
      observeShadowRoot(element, record, observation);
      observeElement(element, record, observation);
      observeControl(element, record, observation);
      observeText(element, record, observation);
      const extra = observation.extraStyles.get(element);
      if (extra) addStyleTo(record, extra);
    },
  };
  return observation;
}

function observeShadowRoot(host: Element, record: SnapshotElement, observation: Observation): void {
  const root = anyShadowRoot(host);
  if (!root) return;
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
