import { addFlag } from '../css/rewrite-selectors.ts';
import { ADDED_BODY } from '../css/skip-added-bodies.ts';
import { create, type Draft } from '../draft.ts';
import { HTML } from '../namespaces.ts';
import { standIn } from './stand-in.ts';

const ANYWHERE = 'style, template, link[rel~=stylesheet i]';
const CHILDREN: Record<string, string> = {
  table: 'caption, colgroup, thead, tbody, tfoot',
  colgroup: 'col',
  thead: 'tr',
  tbody: 'tr',
  tfoot: 'tr',
  tr: 'td, th',
};

/** The parser moves whatever is out of place in a table to before it. Such a table is drawn by CSS instead. */
export function repairTable(table: Element, draft: Draft): Element {
  if (isWellFormed(table)) return table;
  removeUnseenContent(table);
  const bareRows = [...table.children].filter(({ localName }) => localName === 'tr');
  // Only a real table can span cells, so a body is the better repair where it is enough.
  if (isWellFormed(table, `${CHILDREN.table}, tr`)) {
    let body: Element | undefined;
    for (const row of bareRows) {
      if (!body || row.previousElementSibling !== body) {
        body = create(draft, 'tbody');
        addFlag(body, ADDED_BODY);
        row.before(body);
      }
      body.append(row);
    }
  }
  return isWellFormed(table) ? table : standIn(table, draft);
}

function isWellFormed(part: Element, allowed = CHILDREN[part.localName]): boolean {
  if (!allowed) return true;
  const belongs = (child: Node): boolean => {
    if (!(child instanceof Element)) return !/[^ \t\n\f\r]/.test(child.nodeValue ?? '');
    if (child.namespaceURI !== HTML) return false;
    if (child.matches(allowed)) return isWellFormed(child);
    return child.matches(part.localName === 'colgroup' ? 'template' : ANYWHERE);
  };
  for (let child = part.firstChild; child; child = child.nextSibling) if (!belongs(child)) return false;
  return true;
}

/** Old pages open a form between rows, which the parser leaves there, empty, with its hidden fields. */
function removeUnseenContent(table: Element): void {
  for (const unseen of table.querySelectorAll(
    ':is(table, thead, tbody, tfoot, tr) > :is(form:empty, input[type=hidden i])',
  ))
    unseen.remove();
}
