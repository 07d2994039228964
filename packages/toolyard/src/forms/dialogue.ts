const ACTIONS = new Map([
  ['yes', 'accept'],
  ['edit', 'edit'],
  ['no', 'decline'],
  ['decline', 'decline'],
  ['cancel', 'cancel'],
]);

/** An exchange with the person who is asked. */
export class Dialogue {
  /** `read` gives `undefined` if the person ends the input. */
  constructor(
    readonly say: (text: string) => void,
    readonly read: (question: string) => Promise<string | undefined>,
  ) {}

  /** Asks for `accept`, `decline`, `cancel` or perhaps `edit`. An empty line chooses none of them. */
  async choose(question: string, mayEdit = false): Promise<string> {
    const offer = `${question} [y]es, ${mayEdit ? '[e]dit, ' : ''}[d]ecline, [c]ancel: `;
    for (;;) {
      const line = (await this.read(offer))?.trim().toLowerCase() ?? 'cancel';
      const [, action] = [...ACTIONS].find(([word]) => line === word || line === word[0]) ?? [];
      if (action && (mayEdit || action !== 'edit')) return action;
    }
  }
}
