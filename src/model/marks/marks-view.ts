import { type MarkEdit, withEdits } from './mark-edit.ts';
import type { Marks } from './marks.ts';

/** Stores these edits, if there are any, and gives the marks as they then are. */
export type Exchange = (edits: MarkEdit[]) => Promise<Marks>;

/**
 * One view's picture of a page's marks: the stored ones, with its own edits that are not stored yet. It has one exchange
 * under way at a time, so it always knows which of its edits an answer includes.
 */
export class MarksView {
  marks: Marks;
  readonly #exchange: Exchange;
  readonly #onChange: (marks: Marks) => void;
  #unsent: MarkEdit[] = [];
  #isDue = false;
  #running?: Promise<void>;

  constructor(marks: Marks, exchange: Exchange, onChange: (marks: Marks) => void) {
    this.marks = marks;
    this.#exchange = exchange;
    this.#onChange = onChange;
  }

  /** Shows at once. If this rejects, the edit still shows, and goes with the next exchange. */
  edit(edit: MarkEdit): Promise<void> {
    this.#unsent.push(edit);
    this.#show(withEdits(this.marks, [edit]));
    return this.sync();
  }

  /** Resolves once all edits are stored, and those of other views show. */
  sync(): Promise<void> {
    this.#isDue = true;
    return (this.#running ??= this.#run());
  }

  /** For a document that is about to go, and cannot wait for its turn. */
  async flush(): Promise<void> {
    if (this.#unsent.length > 0) await this.#exchange(this.#unsent.splice(0));
  }

  async #run(): Promise<void> {
    try {
      while (this.#isDue) {
        this.#isDue = false;
        const edits = this.#unsent.splice(0);
        const stored = await this.#exchange(edits).catch((error: unknown) => {
          this.#unsent.unshift(...edits);
          throw error;
        });
        this.#show(withEdits(stored, this.#unsent));
      }
    } finally {
      this.#running = undefined;
    }
  }

  #show(marks: Marks): void {
    this.marks = marks;
    this.#onChange(marks);
  }
}
