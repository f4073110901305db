import { type Draft, twinOf } from '../draft.ts';

/** Deeper than this below the limit, the parser would stop nesting by itself and mix up the order. */
const SLACK = 6;

/** Lays what is nested too deeply side by side, each run of text in a copy of its own parent. Tells if it had to. */
export function flattenBelow(top: Element, draft: Draft): boolean {
  if (!top.querySelector(`:scope${' > *'.repeat(SLACK)}`)) return false;
  const flat: Node[] = [];
  const gather = (parent: Element): void => {
    let run: Element | undefined;
    for (const child of Array.from(parent.childNodes)) {
      if (child instanceof Element && child.firstElementChild) {
        run = undefined;
        gather(child);
      } else if (parent === top) flat.push(child);
      else {
        if (!run) flat.push((run = twinOf(draft, parent)));
        run.append(child);
      }
    }
  };
  gather(top);
  top.replaceChildren();
  for (const node of flat) top.append(node);
  return true;
}
