import {
  type Attachment,
  type JsonObject,
  type ListedTool,
  type Next,
  publicName,
  type ToolCall,
  type ToolFacade,
  ToolyardError,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { FixedValues } from './fixed-values.js';
import { RuleWatch } from './rule-watch.js';
import { declares, type Shape, shapeOf } from './shape.js';
import type { Shaping, ShapingContext } from './shaping-context.js';
import type { Rule, Rules } from './shaping-schema.js';

/** Shows tools as the rules have them. Guards and other middleware see the tools underneath. */
export function shaping(given: Rules, context: ShapingContext): Shaping {
  const rules = new Map(Object.entries(given).map(([tool, rule]) => [tool, rule ?? {}]));
  const renamed = newNames(rules, context);
  const values = new FixedValues(rules, context);
  const watch = new RuleWatch(rules);
  const shapes = new WeakMap<ListedTool, Shape>();
  const behind = (name: string) => renamed.get(name) ?? name;

  /** Another version of a tool, which a redirect reaches, has that tool's arguments fixed and hidden. */
  function shapeFor(tool: ListedTool): Shape | undefined {
    const known = shapes.get(tool);
    if (known) return known;
    const key = rules.has(tool.name) ? tool.name : mainVersionOf(tool);
    const rule = rules.get(key);
    if (!rule) return undefined;
    const shape = shapeOf(
      tool,
      key,
      key === tool.name ? rule : { fixed: rule.fixed, hide: rule.hide },
    );
    shapes.set(tool, shape);
    return shape;
  }

  function refusal({ tool, args }: ToolCall, shape: Shape): ToolyardError | undefined {
    const { extension } = tool;
    const { shown, withheld, fixed, unusable } = shape;
    if (unusable) return new ToolyardError('FORBIDDEN', unusable, { extension });
    const sent = withheld.filter(
      (name) =>
        Object.hasOwn(args, name) &&
        args[name] !== undefined &&
        !values.isWritten(fixed, name, args[name]),
    );
    if (sent.length === 0) return undefined;
    const list = sent.map((name) => `"${name}"`).join(', ');
    const message = `Invalid arguments for ${shown.name}: ${list} cannot be set here. Call it again without.`;
    return new ToolyardError('INVALID_ARGUMENTS', message, { extension });
  }

  /** Values are never taken along to another tool, which would then run without its limits. */
  function checkRedirect({ tool }: ToolCall, from: string, shape: Shape | undefined): void {
    const fixed = from === tool.name ? undefined : rules.get(from)?.fixed;
    const lacking = Object.keys(fixed ?? {}).find(
      (name) => !shape?.withheld.includes(name) && declares(tool, name),
    );
    if (lacking === undefined) return;
    const message = `"${tool.name}" cannot stand in for "${from}", whose argument "${lacking}" is fixed. Fix or hide it in shaping.${tool.name} too.`;
    watch.warn(message, tool.extension);
    throw new ToolyardError('FORBIDDEN', message, { extension: tool.extension });
  }

  function check(call: ToolCall): Shape | undefined {
    const shape = shapeFor(call.tool);
    // A task was checked when it was started, and its arguments are not sent again.
    if (call.resumed) return shape;
    checkRedirect(call, behind(call.asked ?? call.name), shape);
    const refused = shape && refusal(call, shape);
    if (refused) throw refused;
    return shape;
  }

  const facade: ToolFacade = {
    show: (tool) => shapeFor(tool)?.shown ?? tool,
    behind,
    async send(call, deliver) {
      // A host may have added the middleware without the guard.
      const shape = check(call);
      if (!shape) return deliver(call.args);
      const fixed = await values.resolve(shape, call);
      if (values.hasVariables(shape.fixed)) call.signal.throwIfAborted();
      const args: JsonObject = keepExactNumbers(call.args, { ...call.args, ...fixed });
      return values.maskedIfFailed(await deliver(keepExactNumbers(fixed, args)), shape);
    },
  };

  const middleware = Object.assign((_: ToolCall, next: Next) => next(), {
    facade,
    // Every list passes here whole, a caller's own too, and before any guard has left a tool out.
    hides(tool: ListedTool): boolean {
      const shape = shapeFor(tool);
      watch.saw(tool, shape);
      const holder = behind(tool.name);
      if (holder === tool.name || (shape && shape.shown.name !== tool.name))
        return shape?.unusable !== undefined;
      watch.warn(
        `"${tool.name}" of "${tool.extension}" is set aside: shaping gives its name to "${holder}". Rename it too, or choose another name.`,
        tool.extension,
      );
      return true;
    },
    attach(attachment: Attachment) {
      values.attach(attachment);
      watch.attach(attachment);
    },
  });
  // A guard refuses before anybody is asked to approve, and again at each redirect.
  return { guards: [{ call: (call) => void check(call) }], middleware: [middleware] };
}

function mainVersionOf({ name, extension, _meta }: ListedTool): string {
  const main = _meta?.['toolyard/version_of'];
  return typeof main === 'string' ? publicName(extension, main) : name;
}

/** By new name, the tool that has it. A rule that used a new name would silently protect nothing. */
function newNames(rules: ReadonlyMap<string, Rule>, { namedTools }: ShapingContext) {
  const renamed = new Map<string, string>();
  for (const [tool, { name = tool }] of rules) {
    if (name === tool) continue;
    renamed.set(name, tool);
    const field = rules.has(name) ? undefined : namedTools?.get(name);
    if (field === undefined) continue;
    const message = `${field} has "${name}", which is the new name of "${tool}". Rules go by the name that a tool has before shaping, so write "${tool}" there.`;
    throw new ToolyardError('CONFIG_INVALID', message);
  }
  return renamed;
}
