import type { ExtensionManager } from '@toolyard/core';
import type { RepairLog } from '../repair/repair-log.js';
import type { ToolMethods } from '../tools/tool-methods.js';
import type { SeenTasks } from './seen-tasks.js';

/** What the methods for tasks use of their gateway. */
export interface TaskServices {
  readonly manager: ExtensionManager;
  readonly tools: ToolMethods;
  readonly seenTasks: SeenTasks;
  readonly repairs: RepairLog;
}
