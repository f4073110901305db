import { orNothing } from '../model/or-nothing.ts';

/** Whether this browser accepts the text as a selector. */
export function isSelector(selector: string): boolean {
  return orNothing(() => new DocumentFragment().querySelector(selector)) !== undefined;
}
