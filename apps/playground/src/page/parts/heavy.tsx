import { type ComponentProps, lazy } from 'react';
import { Boundary } from './boundary.js';

const LazyEditor = lazy(() => import('./code-editor.js'));
const LazyForm = lazy(() => import('./schema-form.js'));
const LazyPlot = lazy(() => import('./plot.js'));
const LazyGraph = lazy(() => import('./graph.js'));

/** The code editor, whose library loads on first use. So do those of the three below. */
export function CodeEditor(props: ComponentProps<typeof LazyEditor>) {
  return (
    <Boundary advice="The editor could not be shown.">
      <LazyEditor {...props} />
    </Boundary>
  );
}

export function SchemaForm(props: ComponentProps<typeof LazyForm>) {
  return (
    <Boundary advice="No form can be made from this schema.">
      <LazyForm {...props} />
    </Boundary>
  );
}

export function Plot(props: ComponentProps<typeof LazyPlot>) {
  return (
    <Boundary advice="The plot could not be drawn.">
      <LazyPlot {...props} />
    </Boundary>
  );
}

export function Graph(props: ComponentProps<typeof LazyGraph>) {
  return (
    <Boundary advice="The graph could not be drawn.">
      <LazyGraph {...props} />
    </Boundary>
  );
}
