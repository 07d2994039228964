export { askedWaitMs } from './asked-wait.js';
export { backOffMs, startTimer } from './timers.js';
export { settlesWithin, sleep, untilAborted, withTimeout } from './waits.js';
