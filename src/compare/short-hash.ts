/** FNV-1a. It tells a few hundred short texts apart, and unlike `crypto.subtle` it answers at once. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
  return (hash >>> 0).toString(36);
}
