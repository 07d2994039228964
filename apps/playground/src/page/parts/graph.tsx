import { Graph as Layout, layout } from '@dagrejs/dagre';
import { type ReactNode, useId, useSyncExternalStore } from 'react';

const [WIDTH, HEIGHT] = [224, 60];
const LETTER_WIDTH = 6.8;
/** The width of narrow.css. */
const NARROW = '(max-width: 700px)';

interface GraphProps {
  label: string;
  nodes: { id: string; content: ReactNode }[];
  edges: { from: string; to: string; lines: string[]; dashed?: boolean }[];
}

/** Boxes joined by labelled arrows, from left to right, or downwards in a narrow window. */
export default function Graph({ label, nodes, edges }: GraphProps) {
  const arrow = useId();
  const graph = new Layout({ multigraph: true });
  const isNarrow = useSyncExternalStore(onResize, () => matchMedia(NARROW).matches);
  const direction = isNarrow
    ? ({ rankdir: 'TB', align: 'UL' } as const)
    : ({ rankdir: 'LR' } as const);
  graph.setGraph({ ...direction, nodesep: 28, ranksep: 36, marginx: 4, marginy: 4 });
  // Places stand in for names, which come from servers and could be anything.
  const place = (id: string) => String(nodes.findIndex((node) => node.id === id));
  const links = edges.filter(({ from, to }) => place(from) !== '-1' && place(to) !== '-1');
  for (const { id } of nodes) graph.setNode(place(id), { width: WIDTH, height: HEIGHT });
  links.forEach(({ from, to, lines }, index) => {
    const width = Math.max(...lines.map(({ length }) => length)) * LETTER_WIDTH + 12;
    const size = { width, height: lines.length * 15 + 4, labelpos: 'c' };
    graph.setEdge(place(from), place(to), size, String(index));
  });
  layout(graph);
  const { width, height } = graph.graph();

  return (
    <figure className="graph" aria-label={label}>
      <div style={{ width, height }}>
        <svg width={width} height={height} aria-hidden="true">
          <marker
            id={arrow}
            viewBox="0 0 8 8"
            refX="8"
            refY="4"
            markerWidth="6"
            markerHeight="6"
            orient="auto"
          >
            <path d="M0 0 8 4 0 8z" />
          </marker>
          {links.map(({ from, to, lines, dashed }, index) => (
            <path
              key={`${from} ${to} ${lines}`}
              className={dashed ? 'edge dashed' : 'edge'}
              markerEnd={`url(#${arrow})`}
              d={curve(graph.edge(place(from), place(to), String(index)).points, isNarrow)}
            />
          ))}
        </svg>
        {nodes.map(({ id, content }) => {
          const { x, y } = graph.node(place(id));
          return (
            <div
              key={id}
              className="node"
              style={{ left: x, top: y, width: WIDTH, height: HEIGHT }}
            >
              {content}
            </div>
          );
        })}
        {links.map(({ from, to, lines }, index) => {
          const { x, y } = graph.edge(place(from), place(to), String(index));
          return (
            <span key={`${from} ${to} ${lines}`} className="edge-label" style={{ left: x, top: y }}>
              {lines.join('\n')}
            </span>
          );
        })}
      </div>
    </figure>
  );
}

function onResize(listener: () => void): () => void {
  addEventListener('resize', listener);
  return () => removeEventListener('resize', listener);
}

/** A path through the points that is level at each of them, or else upright. */
function curve(points: { x: number; y: number }[], isUpright: boolean): string {
  const pieces = points.map(({ x, y }, index) => {
    const from = points[index - 1];
    if (!from) return `M${x} ${y}`;
    const [midX, midY] = [(from.x + x) / 2, (from.y + y) / 2];
    const bend = isUpright ? [from.x, midY, x, midY] : [midX, from.y, midX, y];
    return `C${bend.join(' ')} ${x} ${y}`;
  });
  return pieces.join('');
}
