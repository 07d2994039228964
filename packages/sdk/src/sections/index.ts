export {
  type BuiltSection,
  defineSection,
  type Section,
  type SectionContext,
} from './define-section.js';
export { sandboxSchema } from './sandbox-schema.js';
export type { SectionArgument } from './section-argument.js';
export { oneOrMany, switchable, withoutNulls, withShortForm } from './short-forms.js';
export { parseSubsections } from './subsections.js';
