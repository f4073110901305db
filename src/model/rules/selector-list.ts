const QUOTED = String.raw`\\.|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
/** Comments, and the declarations of a pasted style rule. Quoted text comes first, so that it is passed over. */
const NOISE = new RegExp(
  String.raw`(${QUOTED})|/\*[^]*?\*/|\{[^{}]*\}|(?<=^|[\s,])(?://|#(?=\s|$)).*|^[ \t]*!.*`,
  'gm',
);
const TOKEN = new RegExp(`${QUOTED}|[^]`, 'g');
/** What stands before the selector in a pasted ad-blocker line. */
const COSMETIC_PREFIX = /^\s*[\w.,-]*##/;
/** Most of an imported list, which is read at every save. */
const TIDY = /^[.#]?[\w-]+$/;

/** The single selectors in a list as people type it. A broken one costs at most the rest of its own line. */
export function splitSelectors(typed: string): string[] {
  if (TIDY.test(typed)) return [typed];
  const lines = typed.replace(NOISE, (noise, quoted?: string) => quoted ?? (/^\{|\n/.test(noise) ? '\n' : ''));
  const selectors = lines.split(/[\r\n]+/).flatMap((line) => splitLine(line.replace(COSMETIC_PREFIX, '')));
  return [...new Set(selectors.map((selector) => selector.trim()).filter(Boolean))];
}

function splitLine(line: string): string[] {
  if (!/[,;]/.test(line)) return [line];
  const selectors = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    if (token === '(' || token === '[') depth++;
    else if (token === ')' || token === ']') depth--;
    else if ((token === ',' || token === ';') && depth <= 0) {
      selectors.push(line.slice(start, index));
      start = index + 1;
    }
  }
  return [...selectors, line.slice(start)];
}
