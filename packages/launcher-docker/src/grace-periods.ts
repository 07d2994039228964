/** How long a process has to end after its input does. As on the host. */
export const AFTER_END_OF_INPUT_MS = 750;

/** How long a process has to end after TERM. As on the host. */
export const AFTER_TERM_MS = 1500;

/** How long the engine has to report on a process that has ended. */
export const REPORT_MS = 2000;
