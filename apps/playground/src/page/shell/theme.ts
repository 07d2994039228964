import { useSyncExternalStore } from 'react';

type Theme = 'light' | 'dark';

const KEY = 'toolyard-playground-theme';
const system = () => matchMedia('(prefers-color-scheme: dark)');

/** The user's choice, or else the system's. Reading it also puts it on the document. */
export function currentTheme(): Theme {
  const chosen = localStorage.getItem(KEY) ?? (system().matches ? 'dark' : 'light');
  const theme = chosen === 'dark' ? 'dark' : 'light';
  const { dataset } = document.documentElement;
  if (dataset.theme !== theme) dataset.theme = theme;
  return theme;
}

export function chooseTheme(theme: Theme): void {
  localStorage.setItem(KEY, theme);
  dispatchEvent(new Event('storage'));
}

export function useTheme(): Theme {
  return useSyncExternalStore(watchTheme, currentTheme);
}

/** Hears what may have changed the theme, until the function that it gives is called. */
export function watchTheme(listener: () => void): () => void {
  const query = system();
  query.addEventListener('change', listener);
  addEventListener('storage', listener);
  return () => {
    query.removeEventListener('change', listener);
    removeEventListener('storage', listener);
  };
}
