/** A position counted from 1, padded so that names sort in order. */
export function padded(index: number, total: number, leastDigits = 3): string {
  return String(index + 1).padStart(Math.max(String(total).length, leastDigits), '0');
}
