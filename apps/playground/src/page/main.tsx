import './styles/base.css';
import './styles/shell.css';
import './styles/overlays.css';
import './styles/controls.css';
import './styles/content.css';
import './styles/schema-form.css';
import './styles/views.css';
import './styles/extensions.css';
import './styles/agent-views.css';
import './styles/apps.css';
import './styles/script.css';
import './styles/callers.css';
import './styles/wire.css';
import './styles/narrow.css';
import { createRoot } from 'react-dom/client';
import { savedActor } from './link/acting.js';
import { Link } from './link/link.js';
import { Root } from './shell/root.js';

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(<Root first={new Link(savedActor())} />);
}
