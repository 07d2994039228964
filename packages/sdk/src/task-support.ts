import { isJsonObject } from '@toolyard/core/json';

/** Whether a tool may, or must, be called as a task, as its `execution.taskSupport` says. */
export function taskSupportOf(tool: object): 'optional' | 'required' | undefined {
  const execution = 'execution' in tool ? tool.execution : undefined;
  const mark = isJsonObject(execution) ? execution.taskSupport : undefined;
  return mark === 'optional' || mark === 'required' ? mark : undefined;
}
