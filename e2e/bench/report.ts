import os from 'node:os';

export const HARDWARE = `${os.cpus().length} × ${os.cpus()[0].model}`;

/** As Markdown, with every column but the first aligned right. */
export function printTable([head, ...rows]: string[][]) {
  const widths = head.map((title, column) => Math.max(3, title.length, ...rows.map((row) => row[column].length)));
  const line = (cells: string[]) =>
    `| ${cells.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join(' | ')} |`;
  const rule = widths.map((width, column) => '-'.repeat(width - 1) + (column ? ':' : '-'));
  console.log(`${[head, rule, ...rows].map(line).join('\n')}\n`);
}
