import type { PassageChange } from '../src/model/automatic/comparison.ts';

/** The model's Problem, spelt out: its own type needs valibot, which the package does not install. */
interface ReportedProblem {
  subject: string;
  reason: string;
  weight: 'lost' | 'broken' | 'note';
  url?: string;
  status?: number;
  standIn?: string;
  selectors?: string[];
  difference?: { part: string; fault: string; heading?: string };
}

/** One item of what `--json` prints. */
export type Result = { url: string } & (
  | {
      status: 'saved' | 'incomplete';
      path: string;
      bytes: number;
      title: string;
      problems: ReportedProblem[];
      checked: boolean;
      changes?: PassageChange[];
    }
  | { status: 'unchanged'; title: string }
  | { status: 'failed'; reason: string; message: string }
);
