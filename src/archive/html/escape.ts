const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\r': '&#13;',
  '\0': '\uFFFD',
};

const entityFor = (character: string): string => ENTITIES[character] ?? character;

export function escapeText(text: string): string {
  return text.replace(/[&<\r\0]/g, entityFor);
}

export function escapeAttribute(value: string): string {
  return value.replace(/[&<>"\r\0]/g, entityFor);
}
