import { DEFAULT_PLAN, type Plan } from '../../src/model/plan.ts';
import type { SaveOrder } from '../../src/model/save.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';

export async function planFor(
  _url: string,
  { mode }: Pick<SaveOrder, 'mode' | 'format' | 'unattended' | 'deletions'>,
): Promise<Plan> {
  return { ...DEFAULT_PLAN, mode, settings: await loadSettings() };
}
