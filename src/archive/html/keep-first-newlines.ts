/** The parser drops a line feed at the start of these, and `outerHTML` does not make up for that. */
const EATS_FIRST_NEWLINE = 'pre, textarea, listing';

/** For a parsed document that is about to be written out and parsed again. */
export function keepFirstNewlines(root: ParentNode): void {
  for (const element of root.querySelectorAll(`${EATS_FIRST_NEWLINE}, template`)) {
    if (element instanceof HTMLTemplateElement) keepFirstNewlines(element.content);
    else if (element.firstChild?.nodeValue?.startsWith('\n')) element.prepend('\n');
  }
}
