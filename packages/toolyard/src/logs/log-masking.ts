import { type Config, findSecrets } from '@toolyard/config';
import { Redactor } from '@toolyard/core/secrets';
import { printable } from '../cli/output.js';
import type { Toolyard } from '../toolyard.js';

type Masking = (text: string, extension?: string) => string;

/** Gives a function that makes an event's text fit for a file. */
export function logMasking(toolyard: Toolyard): Masking {
  const mask = configMasking(toolyard);
  return (text, extension) => {
    const plain = printable(text);
    // A color code in the middle of a secret has hidden it from the manager.
    const masked = plain === text ? text : toolyard.redact(plain, { wordsOf: extension ?? false });
    return mask(masked, extension);
  };
}

/**
 * In an event, the manager has masked the secrets that it knows. This masks those that
 * `toolyard config` hides too, such as a token among a server's arguments.
 */
export function configMasking(toolyard: Toolyard): Masking {
  const redactor = new Redactor();
  let known: Config | undefined;

  function learn({ extensions, sections }: Config): void {
    for (const { value } of findSecrets({ sections })) redactor.conceal(value);
    for (const entry of extensions) {
      for (const { value } of findSecrets({ extensions: [entry] }))
        redactor.conceal(value, entry.name);
    }
  }

  return (text, extension) => {
    if (known !== toolyard.config) learn(toolyard.config);
    known = toolyard.config;
    return redactor.of(extension ?? '').text(text);
  };
}
