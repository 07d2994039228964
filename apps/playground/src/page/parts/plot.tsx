import 'uplot/dist/uPlot.min.css';
import { useEffect, useEffectEvent, useRef } from 'react';
import UPlot from 'uplot';
import { useTheme } from '../shell/theme.js';
import { clock } from './format.js';

const HEIGHT = 170;

interface PlotProps {
  title: string;
  /** Epoch milliseconds, in order. */
  times: number[];
  /** `colour` names a variable of the style sheet. */
  series: { label: string; colour: string; values: (number | null)[] }[];
  /** `dots` are single calls on a logarithmic axis; `percent` and `ms` are lines. */
  kind: 'dots' | 'percent' | 'ms';
}

/** Values over time. */
export default function Plot({ title, times, series, kind }: PlotProps) {
  const parent = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot>(undefined);
  const theme = useTheme();
  const current = useEffectEvent(() => series);

  useEffect(() => {
    const element = parent.current;
    if (!element || !theme) return;
    const made = new UPlot(optionsOf(element, kind, current()), [[]], element);
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width)
        made.setSize({ width: entry.contentRect.width, height: HEIGHT });
    });
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [kind, theme]);
  useEffect(() => plot.current?.setData([times, ...series.map(({ values }) => values)]));

  return (
    <figure className="plot">
      <figcaption>
        <h3>{title}</h3>
        {series.map(({ label, colour }) => (
          <span key={label} className="key">
            <i style={{ background: `var(${colour})` }} /> {label}
          </span>
        ))}
      </figcaption>
      <div ref={parent} role="img" aria-label={title} style={{ height: HEIGHT }} />
    </figure>
  );
}

function optionsOf(
  element: HTMLElement,
  kind: PlotProps['kind'],
  series: PlotProps['series'],
): UPlot.Options {
  const colourOf = (name: string) => getComputedStyle(element).getPropertyValue(name);
  const grid = { stroke: colourOf('--line'), width: 1 };
  const axis = {
    stroke: colourOf('--muted'),
    font: '11px "Inter Variable"',
    ticks: { show: false },
  };
  const unit = kind === 'percent' ? '%' : ' ms';
  const scales: Record<typeof kind, UPlot.Scale> = {
    dots: { distr: 3, range: (_, low, high) => [(low || 1) / 2, (high || 10) * 12] },
    percent: { range: (_, low) => [Math.max(0, Math.min(low ?? 0, 90) - 10), 102] },
    ms: { range: (_, __, high) => [0, (high || 1) * 1.2] },
  };
  const decades = (_: UPlot, __: number, low: number, high: number) =>
    [0.01, 0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6].filter((it) => it >= low && it <= high);
  return {
    width: element.clientWidth,
    height: HEIGHT,
    ms: 1,
    legend: { show: false },
    cursor: { show: false },
    padding: [8, 28, 0, 0],
    scales: {
      x: { range: (_, from, to) => [from - 300, Math.max(to, from + 5000) + 300] },
      y: scales[kind],
    },
    axes: [
      { ...axis, grid: { show: false }, size: 24, space: 130, values: (_, at) => at.map(clock) },
      {
        ...axis,
        grid,
        size: 64,
        ...(kind === 'dots' && { splits: decades, filter: (_: UPlot, at: number[]) => at }),
        values: (_, at) => at.map((value) => `${value}${unit}`),
      },
    ],
    series: [
      {},
      ...series.map(({ label, colour }) => ({
        label,
        stroke: colourOf(colour),
        width: 2,
        points: { show: kind === 'dots' || undefined, size: 5, fill: colourOf(colour) },
        ...(kind === 'dots' && { paths: () => null }),
      })),
    ],
  };
}
