import { useEffect, useState } from 'preact/hooks';
import { type Refusal, watchRefusal, type Refused } from '../platform/refusals.ts';

export function useRefusal(refused: Refused): Refusal | undefined {
  const [refusal, setRefusal] = useState<Refusal>();
  useEffect(() => watchRefusal(refused, setRefusal), [refused]);
  return refusal;
}
