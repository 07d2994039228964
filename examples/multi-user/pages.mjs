import { html } from './http.mjs';

export const connectPage = (
  why = 'Log in to the notes service, and this app shows your notes.',
) => ({
  title: 'Your notes',
  body: html`<p>${why}</p>
    <form method="post" action="/login"><button>Log in</button></form>`,
});

export const notesPage = ({ account, notes }) => ({
  title: `Notes of ${account}`,
  body: html`<ul>${notes.map((note) => html`<li>${note}</li>`)}</ul>
    <form method="post" action="/notes">
      <label>New note <input name="text" required maxlength="200" autofocus></label>
      <button>Add</button>
    </form>
    <form method="post" action="/logout"><button>Log out</button></form>`,
});

export const errorPage = (message) => ({
  title: 'That did not work',
  body: html`<p role="alert">${message}</p><p><a href="/">Back to the start</a></p>`,
});
