import type { SnapshotElement } from '../../../src/model/archive/snapshot.ts';
import { liveOf } from '../observation.ts';

/** A custom element's states cannot be listed from outside, so each one that the page's CSS names is tried. */
export function observeCustomStates(records: Map<Element, SnapshotElement>, css: string[]): void {
  const states = new Set(
    css.flatMap((text) => text.match(/:state\([\w-]+\)/g) ?? []).filter((state) => CSS.supports(`selector(${state})`)),
  );
  if (states.size === 0) return;
  for (const [element, record] of records) {
    const matched = record.tag.includes('-') ? [...states].filter((state) => element.matches(state)) : [];
    if (matched.length > 0) (liveOf(record).states ??= []).push(...matched);
  }
}
