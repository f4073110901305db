/** Those in templates too. Not forms, whose named fields may hide an element's methods. */
export function elementsUnder(root: ParentNode): Element[] {
  return [...root.querySelectorAll(':not(form)')].flatMap((element) =>
    element instanceof HTMLTemplateElement ? [element, ...elementsUnder(element.content)] : [element],
  );
}
