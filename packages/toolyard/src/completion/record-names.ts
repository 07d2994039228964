import type { Guard, JsonObject, ListedTool } from '@toolyard/core';
import { isJsonObject } from '@toolyard/core';
import { settlesWithin, startTimer } from '@toolyard/core/timing';
import { oneLine } from '../cli/output.js';
import { alternatives } from '../cli/typed-arguments.js';
import type { ConfiguredManager } from '../configured-manager.js';
import { choicesOf } from '../describe/schema-reader.js';
import { type ExtensionNames, SavedNames, type ToolNames } from './saved-names.js';

const MOST_TOOLS = 2000;
const MOST_PARAMETERS = 100;
const MOST_VALUES = 50;
const LONGEST = 100;
/** Whoever asked for the list is served first, and lists that come together share a write. */
const DELAY_MS = 1000;
const LAST_WRITE_MS = 2000;

/**
 * Saves the names in the lists that pass a manager's guards, for completion. It asks for no list
 * itself, and so starts nothing. It returns what saves the last ones.
 */
export function recordNames(toolyard: ConfiguredManager, config: string): () => Promise<void> {
  const saved = new SavedNames(config);
  const lists = new Map<string, readonly ListedTool[]>();
  /** The names of all extensions, which a closed manager no longer has. */
  let current: string[] = [];
  let cancelTimer: (() => void) | undefined;
  let saving = Promise.resolve();

  async function write(fresh: Map<string, readonly ListedTool[]>): Promise<void> {
    const configured = new Set(toolyard.config.extensions.map(({ name }) => name));
    const made = [...fresh].map(([name, tools]): ExtensionNames => {
      const mask = (text: string) => toolyard.redact(text, { wordsOf: name });
      const shown = tools.filter(isOffered).slice(0, MOST_TOOLS);
      return {
        name,
        inConfig: configured.has(name),
        tools: shown.map((one) => namesOf(toolyard.facade?.show(one) ?? one, mask)),
      };
    });
    const isKept = ({ name }: ExtensionNames) => !fresh.has(name) && current.includes(name);
    await saved.update((known) =>
      [...known.filter(isKept), ...made].sort((one, other) => (one.name < other.name ? -1 : 1)),
    );
  }

  function save(): Promise<void> {
    cancelTimer?.();
    cancelTimer = undefined;
    if (lists.size === 0) return saving;
    const fresh = new Map(lists);
    lists.clear();
    // Without them Tab offers less, which is not worth a warning from every command.
    saving = saving.then(() => write(fresh)).catch(() => undefined);
    return saving;
  }

  const watcher: Guard = {
    list(tools, { extension, caller, perInstance, provisional }) {
      const isHosts = !caller || (!perInstance && caller.tenant === undefined && !caller.roles);
      if (provisional || !isHosts) return tools;
      lists.set(extension, tools);
      current = toolyard.status().map(({ name }) => name);
      cancelTimer ??= startTimer(DELAY_MS, () => void save(), { unref: true });
      return tools;
    },
  };
  toolyard.useLast({ guards: [watcher] });
  return async () => void (await settlesWithin(LAST_WRITE_MS, save()));
}

function isOffered({ _meta }: ListedTool): boolean {
  return !_meta?.['toolyard/hidden'] && !_meta?.['toolyard/unavailable'];
}

function namesOf(tool: ListedTool, mask: (text: string) => string): ToolNames {
  const root = tool.inputSchema;
  const isUsable = (text: string) => text.length <= LONGEST && mask(text) === text;
  const describe = (text: unknown) =>
    typeof text === 'string' ? oneLine(mask(text)).slice(0, LONGEST) : '';
  const properties = alternatives(root, root).flatMap(({ properties }) =>
    isJsonObject(properties) ? Object.entries(properties) : [],
  );
  const parameters = [...new Map(properties)]
    .filter(([name]) => isUsable(name))
    .slice(0, MOST_PARAMETERS)
    .map(([name, schema]) => {
      const forms = alternatives(schema, root);
      const items = forms.flatMap((form) => alternatives(form.items, root));
      const values = new Set([...forms, ...items].flatMap(valuesOf));
      return {
        name,
        description: describe(forms.find(({ description }) => description)?.description),
        values: [...values].slice(0, MOST_VALUES).filter(isUsable),
      };
    });
  return { name: tool.name, description: describe(tool.description ?? tool.title), parameters };
}

function valuesOf(schema: JsonObject): string[] {
  const values = [schema.type].flat().includes('boolean') ? [true, false] : choicesOf(schema);
  return values.filter((value) => typeof value !== 'object').map(String);
}
