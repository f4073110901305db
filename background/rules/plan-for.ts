import type { Plan } from '../../src/model/rules/plan.ts';
import { loadRulesFor } from '../../src/platform/stored-rules.ts';
import { loadSettings } from '../../src/platform/stored-settings.ts';
import { makePlan, type PlanOrder } from '../../src/rules/make-plan.ts';

/** Without an order: the settings and the descriptor that hold for an address. */
export async function planFor(url: string, order: PlanOrder = { mode: 'page', unattended: true }): Promise<Plan> {
  const [rules, settings] = await Promise.all([loadRulesFor(url), loadSettings()]);
  return makePlan(url, rules, settings, order);
}
