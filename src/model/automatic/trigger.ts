/** What can set off a save that the user did not ask for. */
export const TRIGGERS = ['visit', 'bookmark', 'watch'] as const;

export type Trigger = (typeof TRIGGERS)[number];
