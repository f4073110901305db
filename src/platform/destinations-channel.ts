import { defineChannel } from './channel.ts';

export interface FolderNews {
  added: number;
  /** By name. They are tried again the next time. */
  refused: string[];
}

/** From the extension's pages to the worker. A destination is named by its id, so no secret is ever in a message. */
export const destinationsChannel = defineChannel<{
  /** Rejects with what is wrong. */
  test(destinationId: string): void;
  /** Tries now whatever waits for it, and reads it if it is a folder that is read. */
  resume(destinationId: string): void;
  readFolder(destinationId: string): FolderNews;
  readFolders(): void;
  discard(taskIds: number[]): void;
  /** Gives how many of the versions it can take. */
  send(request: { versionIds: number[]; destinationId: string; withMarks?: boolean }): number;
}>('destinations');
