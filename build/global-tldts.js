// What `tldts` means in the extension. The global is read late, since a script may import these and call none.
export const getDomain = (url, options) => globalThis.publicSuffixes.getDomain(url, options);
export const getPublicSuffix = (url, options) => globalThis.publicSuffixes.getPublicSuffix(url, options);
export const parse = (url, options) => globalThis.publicSuffixes.parse(url, options);
