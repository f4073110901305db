import type { Plan } from '../../src/model/rules/plan.ts';
import { loadRulesFor } from '../../src/platform/stored-rules.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { makePlan, type PlanRequest } from '../../src/rules/make-plan.ts';

/** Without a request: the settings and the descriptor that hold for an address. */
export async function planFor(
  url: string,
  request: PlanRequest = { mode: 'page', purpose: 'background' },
): Promise<Plan> {
  const [rules, settings] = await Promise.all([loadRulesFor(url), loadSettings()]);
  return makePlan(url, rules, settings, request);
}
