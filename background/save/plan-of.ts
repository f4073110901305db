import { DEFAULT_PLAN, type Plan } from '../../src/model/rules/plan.ts';
import type { SaveOrder } from '../../src/model/save.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { planFor } from '../rules/plan-for.ts';

/** Unless the order chooses, the images of an HTML file are as the settings say, and those of any other are originals. */
export function planOf(url: string, order: SaveOrder): Promise<Plan> {
  if ('file' in order.source) return planOfImport();
  const { format, keepOriginalImages = format === 'html' ? undefined : true } = order;
  return planFor(url, { ...order, keepOriginalImages });
}

/** An imported page stays as it was saved: no rule cuts it, and nothing is added or shrunk. */
async function planOfImport(): Promise<Plan> {
  return { ...DEFAULT_PLAN, settings: { ...(await loadSettings()), keepOriginalImages: true, sourceBar: false } };
}
