/** The events that the capture script and page-timers.ts exchange, which live in different worlds. */
export const ASK_TIMERS = 'stillpage-ask-timers';
export const TIMERS_ANSWER = 'stillpage-timers-answer';
export const STOP_TIMERS = 'stillpage-stop-timers';
