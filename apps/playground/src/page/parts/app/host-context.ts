import type { McpUiHostContext, McpUiStyles } from '@modelcontextprotocol/ext-apps/app-bridge';
import { currentTheme } from '../../shell/theme.js';

/** In pixels. A taller app scrolls in its frame. */
export const MOST_HEIGHT = 1200;

/** The page's own variable for each of the specification's. */
const VARIABLES: Partial<McpUiStyles> = {
  '--color-background-primary': '--surface',
  '--color-background-secondary': '--sunken',
  '--color-background-tertiary': '--line',
  '--color-background-inverse': '--text',
  '--color-text-primary': '--text',
  '--color-text-secondary': '--muted',
  '--color-text-tertiary': '--muted',
  '--color-text-inverse': '--surface',
  '--color-text-danger': '--bad',
  '--color-text-success': '--good',
  '--color-text-warning': '--busy',
  '--color-border-primary': '--edge',
  '--color-border-secondary': '--line',
  '--color-ring-primary': '--accent',
  '--font-mono': '--mono',
};

/** What an app is told of its surroundings, as they are now. */
export function hostContext(width: number): McpUiHostContext {
  const theme = currentTheme();
  const style = getComputedStyle(document.documentElement);
  const variables = Object.fromEntries(
    Object.entries(VARIABLES).map(([name, own = '']) => [name, style.getPropertyValue(own)]),
  );
  return {
    theme,
    // The type asks for every variable, and the specification for any of them.
    styles: { variables: variables as McpUiStyles },
    platform: 'web',
    displayMode: 'inline',
    availableDisplayModes: ['inline'],
    containerDimensions: { width, maxHeight: MOST_HEIGHT },
    locale: navigator.language,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}
