export {
  type InlinePythonConfig,
  type InlinePythonOptions,
  inlinePython,
  inlinePythonCommand,
} from './inline-python.js';
