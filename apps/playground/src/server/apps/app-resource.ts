import {
  type ExtensionManager,
  isJsonObject,
  type JsonObject,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { APPS } from '@toolyard/mcp/protocol';
import type { Asker } from '../actor.js';

/** An app's page, and what its server declares of it in `_meta.ui`. */
export interface AppResource {
  html: string;
  declared: JsonObject;
}

type Source = Asker & { extension: string; signal: AbortSignal };

/** Reads an app from its extension, through the guards. An error says what is wrong with it. */
export async function readAppResource(
  manager: ExtensionManager,
  uri: string,
  source: Source,
): Promise<AppResource> {
  const broken = (fault: string) => new Error(`The app ${uri} of ${source.extension} ${fault}`);
  if (!uri.startsWith('ui://')) throw broken('is not read, since its URI must begin with ui://.');
  const { contents } = await manager.readResource(uri, source).catch((cause: unknown) => {
    const { message } = broken(`could not be read: ${messageOf(cause)}`);
    const code = cause instanceof ToolyardError ? cause.code : 'UNAVAILABLE';
    throw new ToolyardError(code, message, { cause });
  });
  const parts: JsonObject[] = [contents].flat().filter(isJsonObject);
  const part = parts.find(({ mimeType }) => isAppType(mimeType));
  if (!part) {
    const has = parts[0] ? `the type "${parts[0].mimeType ?? ''}"` : 'no contents';
    throw broken(`has ${has}. Its server must send ${APPS.mimeType}.`);
  }
  const { text, blob = '' } = part;
  const html = typeof text === 'string' ? text : Buffer.from(String(blob), 'base64').toString();
  if (!html.trim()) throw broken('is empty. Its server must send HTML as text or as a blob.');
  return { html, declared: declaredOn(part) ?? (await declaredInList(manager, uri, source)) ?? {} };
}

function isAppType(mimeType: unknown): boolean {
  return (
    String(mimeType)
      .toLowerCase()
      .replace(/[\s"]/g, '')
      .replace(/;charset=[^;]*/, '') === APPS.mimeType
  );
}

function declaredOn({ _meta }: JsonObject): JsonObject | undefined {
  return isJsonObject(_meta) && isJsonObject(_meta.ui) ? _meta.ui : undefined;
}

/** The scope keeps the list from starting other extensions, or waiting for them. */
async function declaredInList(
  manager: ExtensionManager,
  uri: string,
  { caller, extension }: Source,
): Promise<JsonObject | undefined> {
  const scope = manager.scope({ caller, extensions: [extension] });
  const listed = await scope.listResources().finally(() => scope.close());
  return declaredOn({ ...listed.find((resource) => resource.uri === uri) });
}
