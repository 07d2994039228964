import {
  Activity,
  Blocks,
  BookOpen,
  Cable,
  CirclePlay,
  GitFork,
  MessageSquare,
  Puzzle,
  Search,
  SquareCode,
  Workflow,
  Wrench,
} from 'lucide-react';
import { ActivityView } from '../views/activity/activity-view.js';
import { ChatView } from '../views/chat/chat-view.js';
import { DemosView } from '../views/demos-view.js';
import { ExtensionsView } from '../views/extensions/extensions-view.js';
import { LibraryView } from '../views/library-view.js';
import { PlanView } from '../views/plan/plan-view.js';
import { PluginsView } from '../views/plugins-view.js';
import { RolloutsView } from '../views/rollouts/rollouts-view.js';
import { ScriptView } from '../views/script/script-view.js';
import { SearchView } from '../views/search-view.js';
import { ToolsView } from '../views/tools/tools-view.js';
import { WireView } from '../views/wire/wire-view.js';

/** The views in the sidebar's order. The first is the start. */
export const VIEWS = [
  { group: 'Manage', id: 'extensions', title: 'Extensions', icon: Blocks, Body: ExtensionsView },
  { group: 'Manage', id: 'tools', title: 'Tools', icon: Wrench, Body: ToolsView },
  {
    group: 'Manage',
    id: 'resources',
    title: 'Resources & prompts',
    icon: BookOpen,
    Body: LibraryView,
  },
  { group: 'Manage', id: 'plugins', title: 'Plugins', icon: Puzzle, Body: PluginsView },
  { group: 'Agent', id: 'search', title: 'Search', icon: Search, Body: SearchView },
  { group: 'Agent', id: 'plan', title: 'Plan', icon: Workflow, Body: PlanView },
  { group: 'Agent', id: 'script', title: 'Script', icon: SquareCode, Body: ScriptView },
  { group: 'Agent', id: 'chat', title: 'Chat', icon: MessageSquare, Body: ChatView },
  { group: 'Watch', id: 'activity', title: 'Activity', icon: Activity, Body: ActivityView },
  { group: 'Watch', id: 'wire', title: 'Wire', icon: Cable, Body: WireView },
  { group: 'Watch', id: 'rollouts', title: 'Rollouts', icon: GitFork, Body: RolloutsView },
  { group: 'Watch', id: 'demos', title: 'Demos', icon: CirclePlay, Body: DemosView },
] as const;
