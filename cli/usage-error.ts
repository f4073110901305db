/** A command that cannot be carried out as it was typed. The exit status is 2. */
export class UsageError extends Error {}
