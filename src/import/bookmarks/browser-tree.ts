/** The tree of folders in Chromium's `Bookmarks` file and in Firefox's backups. */
import * as v from 'valibot';
import type { Entry } from './entry.ts';
import { stringIn } from './records.ts';

const NodeSchema = v.record(v.string(), v.unknown());
const ChromiumSchema = v.object({ roots: NodeSchema });
const FirefoxSchema = v.object({ type: v.literal('text/x-moz-place-container') });
const DescriptionSchema = v.object({ name: v.literal('bookmarkProperties/description'), value: v.string() });
const VivaldiSchema = v.object({ Description: v.string() });

export function entriesInTree(json: unknown): Entry[] | undefined {
  if (v.is(ChromiumSchema, json)) return Object.values(json.roots).flatMap((root) => entriesUnder(root));
  return v.is(FirefoxSchema, json) ? entriesUnder(json) : undefined;
}

/** The browser's own folders, such as its toolbar, give no tag: the top one, and those that Firefox calls `root`. */
function entriesUnder(node: unknown, parents?: string[]): Entry[] {
  if (!v.is(NodeSchema, node)) return [];
  const title = stringIn(node.name ?? node.title);
  const address = stringIn(node.url ?? node.uri);
  if (address) {
    const time = stringIn(node.date_added ?? node.dateAdded);
    return [{ address, title, time, folders: parents, tags: [stringIn(node.tags)], notes: notesOf(node) }];
  }
  const isBrowsersOwn = !parents || Boolean(node.root);
  const folders = isBrowsersOwn ? [] : [...parents, title];
  if (Array.isArray(node.children)) return node.children.flatMap((child) => entriesUnder(child, folders));
  // Opera gathers its own roots in one more object.
  return parents ? [] : Object.values(node).flatMap((root) => entriesUnder(root));
}

function notesOf({ annos, meta_info: details }: Record<string, unknown>): string[] {
  if (v.is(VivaldiSchema, details)) return [details.Description];
  return [annos].flat().flatMap((anno) => (v.is(DescriptionSchema, anno) ? anno.value : []));
}
