import type { ConnectionTrouble } from '../model/archive/asset.ts';

/** A request that got no answer, and why. */
export class ConnectionError extends Error {
  readonly reason: ConnectionTrouble;

  constructor(reason: ConnectionTrouble) {
    super(reason);
    this.reason = reason;
  }
}
