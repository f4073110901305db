// By its path, since build/public-suffixes.ts takes the package's name for what this script leaves behind.
import { getDomain, getPublicSuffix, parse } from '../node_modules/tldts';

Object.assign(globalThis, { publicSuffixes: { getDomain, getPublicSuffix, parse } });
