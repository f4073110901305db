import axe from 'axe-core';
import type { Page } from 'playwright';

/** The serious and critical findings of axe-core, in the light and the dark theme. */
export async function seriousFindings(page: Page) {
  await page.evaluate(axe.source);
  const findings: string[] = [];
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => (globalThis as any).axe.run() as Promise<axe.AxeResults>);
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    findings.push(...serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`));
  }
  return findings;
}
