export {
  type InlinePythonConfig,
  type InlinePythonOptions,
  inlinePython,
} from './inline-python.js';
