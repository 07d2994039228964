import { CALLBACK_PATH, LOGIN_ITEMS } from '../protocol.js';

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Toolyard playground</title>
<body style="font: 15px/1.5 system-ui, sans-serif; max-width: 34em; margin: 20vh auto; padding: 0 20px">
<p role="alert" hidden>This login was not begun in this tab, or has been used. Nobody was logged in. Go to the playground and press Log in again.</p>
<script src="${CALLBACK_PATH}.js"></script>
`;

const SCRIPT = `const begun = JSON.parse(sessionStorage.getItem('${LOGIN_ITEMS.begun}'));
if (begun && begun.state === new URLSearchParams(location.search).get('state')) {
  sessionStorage.removeItem('${LOGIN_ITEMS.begun}');
  sessionStorage.setItem('${LOGIN_ITEMS.answer}', location.search);
  location.replace(begun.page);
} else {
  document.querySelector('p').hidden = false;
}
`;

/**
 * Where a provider sends the browser back. The provider is told this address, so it cannot hold the
 * token, and these two files are served without it. They are constant and finish nothing:
 * the tab that began the login goes back to its page, which sends the answer over its own socket.
 */
export const CALLBACK_FILES: ReadonlyMap<string, { text: string; type: string }> = new Map([
  [CALLBACK_PATH, { text: PAGE, type: 'text/html; charset=utf-8' }],
  [`${CALLBACK_PATH}.js`, { text: SCRIPT, type: 'text/javascript; charset=utf-8' }],
]);
