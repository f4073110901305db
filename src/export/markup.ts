const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

export interface Markup {
  readonly source: string;
}

type Value = string | number | Markup | Value[] | undefined;

/** A template for XML or HTML in which strings stay text. Lists are joined, and `undefined` is left out. */
export function markup(parts: TemplateStringsArray, ...values: Value[]): Markup {
  return { source: String.raw({ raw: parts }, ...values.map(sourceOf)) };
}

function sourceOf(value: Value = ''): string {
  if (Array.isArray(value)) return value.map((item) => sourceOf(item)).join('');
  if (typeof value === 'object') return value.source;
  return xmlCharacters(String(value)).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? '');
}

/** An element on a line of its own, or nothing where it would be empty. */
export function textElement(name: string, text: string | number | undefined): Markup | undefined {
  return text ? markup`  <${name}>${text}</${name}>\n` : undefined;
}

/** XML has no way to write most control characters, or half of a surrogate pair. */
export function xmlCharacters(text: string): string {
  return text.toWellFormed().replace(/[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu, '');
}
