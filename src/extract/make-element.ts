export type Attributes = Record<string, string>;
export type Child = Node | string;

export function makeElement(page: Document, tag: string, attributes: Attributes, ...children: Child[]): HTMLElement {
  const element = page.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
