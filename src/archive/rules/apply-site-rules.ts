import type { Pass } from '../pass.ts';

export const applySiteRules: Pass = () => undefined;
