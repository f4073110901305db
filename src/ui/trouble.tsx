import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { rejectionText } from './failure-text.ts';

/** Says what went wrong. Nothing without a text. */
export function Trouble({ text }: { text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="notice bad" role="alert">
      {text}
    </p>
  );
}

/** `fail` puts an error into words. `act` clears those, and does the same if its action rejects. */
export function useTrouble(): { trouble: string; fail: (error: unknown) => void; act: Act } {
  const [trouble, setTrouble] = useState('');
  const fail = (error: unknown): void => setTrouble(rejectionText(error));
  const act: Act = (action) => {
    setTrouble('');
    action.catch(fail);
  };
  return { trouble, fail, act };
}

export type Act = (action: Promise<unknown>) => void;
