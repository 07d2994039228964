import './styles/base.css';
import './styles/shell.css';
import './styles/overlays.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/schema-form.css';
import './styles/views.css';
import './styles/extensions.css';
import './styles/agent-views.css';
import './styles/narrow.css';
import { createRoot } from 'react-dom/client';
import { LinkContext } from './link/hooks.js';
import { Link } from './link/link.js';
import { App } from './shell/app.js';

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <LinkContext value={new Link()}>
      <App />
    </LinkContext>,
  );
}
