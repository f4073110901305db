import { referrerPolicyIn } from '../fetch/referrer.ts';
import type { Snapshot, SnapshotElement } from '../model/archive/snapshot.ts';
import { sealSnapshot } from './secrets/seal-snapshot.ts';
import { isTextField, recordField } from './secrets/secret-fields.ts';
import { attributeOf, modeOf, snapshotSiblings, snapshotTree, type TreeObserver } from './snapshot-tree.ts';

export interface Markup {
  html: string;
  url: string;
  encoding: string;
  /** From the page's header. */
  referrerPolicy?: ReferrerPolicy;
}

/** The snapshot of a page that was never shown: what a browser without scripts would make of its markup. */
export function snapshotOfMarkup(markup: Markup, inheritedBase = markup.url): Snapshot {
  const { html, url, encoding } = markup;
  const page = new DOMParser().parseFromString(html, 'text/html');
  const base = page.querySelector('base[href]')?.getAttribute('href') ?? inheritedBase;
  const baseUrl = URL.parse(base, inheritedBase)?.href ?? inheritedBase;
  const stated = Array.from(page.querySelectorAll('meta[name=referrer i]'), (meta) => meta.getAttribute('content'));
  const referrerPolicy = referrerPolicyIn(stated.join()) ?? markup.referrerPolicy;
  const frames = new Map<string, Snapshot>();
  const secrets = new Set<string>();

  const observer: TreeObserver = {
    replace: (node) => (node instanceof Element && isShadowTemplate(node) ? null : undefined),
    observe(element, record) {
      const template =
        record.children &&
        [...Element.prototype.querySelectorAll.call(element, ':scope > template')].find(isShadowTemplate);
      if (template) {
        const children = snapshotSiblings(template.content.firstChild, observer);
        record.shadow = { children, adopted: [], closed: template.getAttribute('shadowrootmode') === 'closed' };
      }
      if (isTextField(element)) recordField(element, record, secrets);
      if (record.tag === 'iframe') observeFrame(record);
    },
  };

  function observeFrame(record: SnapshotElement): void {
    const srcdoc = attributeOf(record, 'srcdoc');
    if (srcdoc === undefined) return;
    record.live = { frame: String(frames.size) };
    frames.set(String(frames.size), {
      ...snapshotOfMarkup({ html: srcdoc, url: 'about:srcdoc', encoding, referrerPolicy }, baseUrl),
      mode: 'standards',
    });
  }

  const tree = snapshotTree(page.documentElement, observer);
  const mode = modeOf(page);
  return sealSnapshot(
    { url, baseUrl, encoding, referrerPolicy, mode, tree, pictures: [], frames, problems: [] },
    secrets,
  );
}

/** `shadowroot` is the attribute's first name, which older saved files have. */
function isShadowTemplate(element: Element): element is HTMLTemplateElement {
  return (
    element instanceof HTMLTemplateElement &&
    (element.hasAttribute('shadowrootmode') || element.hasAttribute('shadowroot'))
  );
}
