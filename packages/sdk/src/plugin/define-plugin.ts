import type {
  PluginDeclaration,
  PluginDefinition,
  PluginHandler,
  PluginHooks,
} from './plugin-definition.js';

/**
 * Types a plugin's arguments, value and context from its declaration. The result can be a module's
 * default export or, if it has a name, version and description, be registered as it is.
 */
export function definePlugin<const Declared extends PluginDeclaration>(
  manifest: Declared,
  handler: NoInfer<PluginHandler<Declared>>,
  hooks: NoInfer<PluginHooks<Declared>> = {},
): PluginDefinition<Declared> {
  const serve: PluginHandler<Declared> = (args, context) => handler(args, context);
  return Object.assign(serve, hooks, { manifest });
}
