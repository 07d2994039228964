import { oneLine } from '../cli/output.js';
import { type Line, splitLine } from './split-line.js';
import type { Suggestion } from './suggest.js';

/**
 * A script passes the line up to the cursor to `toolyard __complete`. The first line of the answer says
 * whether to add file names, and each other is a word. No script evaluates any of it.
 */
interface Shell {
  script: string;
  /** `replaced` is the end of the line that the shell will replace, where that is not the whole word. */
  reply(word: Suggestion, line: Line, replaced: string): string;
}

const BASH = `# Completion of toolyard. In ~/.bashrc: eval "$(toolyard completion bash)"
_toolyard() {
  local files reply
  COMPREPLY=()
  {
    read -r files
    while IFS= read -r reply; do COMPREPLY+=("$reply"); done
  } < <(toolyard __complete bash -- "\${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null </dev/null)
  if [[ $files == files ]]; then compopt -o default 2>/dev/null; fi
}
complete -o nospace -F _toolyard toolyard
`;

const ZSH = `#compdef toolyard
# Completion of toolyard. In ~/.zshrc, after compinit: eval "$(toolyard completion zsh)"
_toolyard() {
  local -a answer whole open
  local reply result=1 line="\${(j: :)words[1,CURRENT-1]} $QIPREFIX$PREFIX"
  answer=("\${(@f)$(toolyard __complete zsh -- "$line" 2>/dev/null </dev/null)}")
  for reply in "\${(@)answer[2,-1]}"; do
    if [[ $reply == '='* ]]; then open+=("\${reply[2,-1]}"); else whole+=("\${reply[2,-1]}"); fi
  done
  _describe -t values value whole -- open -S '' && result=0
  if [[ $answer[1] == files ]]; then
    compset -P 1 '*='
    _files && result=0
  fi
  return result
}
if [[ $funcstack[1] == _toolyard ]]; then _toolyard "$@"; else compdef _toolyard toolyard; fi
`;

const FISH = `# Completion of toolyard. In ~/.config/fish/config.fish: toolyard completion fish | source
function __toolyard_complete
    set -l line (commandline --current-process --cut-at-cursor | string collect)
    set -l answer (toolyard __complete fish -- "$line" 2>/dev/null </dev/null)
    set -q answer[2]; and printf '%s\\n' $answer[2..-1]
    test "$answer[1]" = files; or return
    # Asked about a command that it does not know, fish gives its own completion of files.
    set -l token (commandline --current-token --cut-at-cursor)
    complete --do-complete "__toolyard_files $token"
end
complete --command toolyard --erase
complete --command toolyard --no-files --arguments '(__toolyard_complete)'
`;

/** A key is followed by its value, and any other word by a space. */
const isOpen = ({ name }: Suggestion): boolean => name.endsWith('=');

export const SHELLS = {
  bash: {
    script: BASH,
    // Bash puts a reply on the line as it is, in place of what follows the last `=`, `:` or open quote.
    reply(word, { current, quote }, replaced) {
      const typed = splitLine(`${quote ?? ''}${replaced}`).current;
      const rest = word.name.slice(current.length - typed.length);
      if (quote === "'") return rest.replaceAll("'", "'\\''");
      if (quote) return rest.replace(/["\\$`]/g, '\\$&').replaceAll('!', '"\\!"');
      return rest.replace(/[^\w=:,./@%+\-\P{ASCII}]/gu, '\\$&') + (isOpen(word) ? '' : ' ');
    },
  },
  zsh: {
    script: ZSH,
    reply(word) {
      const description = oneLine(word.description);
      const name = word.name.replace(/[\\:]/g, '\\$&');
      return `${isOpen(word) ? '=' : ' '}${name}${description && `:${description}`}`;
    },
  },
  fish: { script: FISH, reply: ({ name, description }) => `${name}\t${oneLine(description)}` },
} satisfies Record<string, Shell>;

export type ShellName = keyof typeof SHELLS;
