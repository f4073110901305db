import fc from 'fast-check';

const QUICK_SEED = 20_260_102;
const LONG_RUN_MS = Number(import.meta.env.VITE_FUZZ_SECONDS ?? 0) * 1000;

/** For tests: tries a property on the same few cases every time, or under `npm run fuzz` on new ones for a while. */
export async function checkProperty<Values>(property: fc.IRawProperty<Values>, quickCases = 500): Promise<void> {
  if (!LONG_RUN_MS) return fc.assert(property, { seed: QUICK_SEED, numRuns: quickCases });
  const outcome = await fc.check(property, { numRuns: Infinity, interruptAfterTimeLimit: LONG_RUN_MS });
  if (outcome.failed) throw new Error(await fc.asyncDefaultReportMessage(outcome), { cause: outcome.errorInstance });
  console.log(`${outcome.numRuns} cases from seed ${outcome.seed}`);
}

/** Text made of the given pieces in any order, which is mostly a little wrong. */
export function jumbleOf(pieces: readonly string[], maxLength: number): fc.Arbitrary<string> {
  return fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: 'max' });
}
