import type { Pass } from '../pass.ts';

export const makeReadingCopy: Pass = () => undefined;
