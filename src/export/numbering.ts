/** A position counted from 1, padded so that names sort in order. */
export function padded(index: number, total: number): string {
  return String(index + 1).padStart(Math.max(String(total).length, 3), '0');
}
