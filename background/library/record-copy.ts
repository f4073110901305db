import type { SaveMode } from '../../src/model/plan.ts';
import type { Copy } from '../../src/model/save.ts';

export async function recordCopy(_copy: Copy, _origin: { url: string; mode: SaveMode }): Promise<void> {}
