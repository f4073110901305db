import type { Pass } from '../pass.ts';

export const applyDescriptor: Pass = () => undefined;
