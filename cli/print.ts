/** All that the command line prints. Pages and files choose much of it, so it must stay text in a terminal and a spreadsheet. */

/** Control characters, Unicode's own line breaks, and the controls that reorder the text after them. */
const CONTROLS = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;
/** A spreadsheet may skip spaces and quotes before a formula's first sign, and takes the full-width signs too. */
const FORMULA = /^[\s"]*[=+\-@＝＋－＠]/;
const NUMBER = /^[+-]\d+([.,]\d+)*$/;

/** One line of results, with tabs between its cells. */
export function printRow(...cells: string[]): void {
  console.log(cells.map(asCell).join('\t'));
}

/** An apostrophe would make it another file's name, but `./` does not. */
export function printPath(path: string): void {
  printRow(FORMULA.test(path) ? `./${path}` : path);
}

/** Loses nothing: JSON.stringify escapes the controls below U+0020, and the rest are escaped here. */
export function printJson(value: unknown): void {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const lines = JSON.stringify(value, null, 2).split('\n');
  console.log(lines.map((line) => line.replace(CONTROLS, escaped)).join('\n'));
}

/** One line of progress or trouble, on stderr. */
export function printRemark(line: string): void {
  console.error(asCell(line));
}

/** Only for a text that is wholly the program's own, such as the help. */
export function printOwnText(text: string): void {
  console.log(text);
}

function asCell(text: string): string {
  const plain = text.replace(CONTROLS, ' ');
  return FORMULA.test(plain) && !NUMBER.test(plain) ? `'${plain}` : plain;
}
