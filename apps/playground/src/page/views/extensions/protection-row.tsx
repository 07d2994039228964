import type { ContainerConfig, SandboxConfig } from '@toolyard/core';
import { Container, Lock, LockOpen, type LucideIcon, Shield } from 'lucide-react';
import type { ExtensionRow } from '../../../server/protocol.js';

interface Line {
  icon: LucideIcon;
  title: string;
  detail: string;
  isWarning?: boolean;
}

/** Says whether an extension is locked, sandboxed or in a container, and why a sample is off. */
export function ProtectionRow({ row }: { row: ExtensionRow }) {
  const lines = linesOf(row);
  if (lines.length === 0 && !row.whyOff) return null;
  return (
    <tr className="reason">
      <td colSpan={7}>
        <ul className="protections" aria-label="Protections" data-running={row.state === 'ready'}>
          {lines.map(({ icon: Icon, title, detail, isWarning }) => (
            <li key={title + detail} data-warning={isWarning}>
              <Icon size={14} aria-hidden />
              <p>
                <b>{title}</b> {detail}
              </p>
            </li>
          ))}
        </ul>
        {row.whyOff && (
          <p className="why-off">Switched off, since it cannot run here. {row.whyOff}</p>
        )}
      </td>
    </tr>
  );
}

function linesOf({ protection, type, error }: ExtensionRow): Line[] {
  const { locks, sandbox, container } = protection;
  const lines = locks.map(({ locked, packages, reason = '' }): Line => {
    const at = packages ? `at ${packages.join(', ')}` : '';
    if (locked) return { icon: Lock, title: 'Locked', detail: at };
    // A refusal gives the same reason just below.
    const why = error?.message.includes(reason) ? '' : reason;
    return packages
      ? { icon: LockOpen, title: 'Partly locked', detail: `${at}. ${why}`, isWarning: true }
      : { icon: LockOpen, title: 'Not locked.', detail: why, isWarning: true };
  });
  if (sandbox) {
    const title = type === 'builtin' ? 'Shell sandboxed' : 'Sandboxed';
    lines.push({ icon: Shield, title, detail: reachOfSandbox(sandbox) });
  }
  if (container) {
    lines.push({ icon: Container, title: 'In a container', detail: reachOfContainer(container) });
  }
  return lines;
}

function reachOfSandbox({ read = [], write = [], network = false }: SandboxConfig): string {
  const hosts = typeof network === 'boolean' ? [] : network;
  const otherwise = network === true ? 'the whole network' : 'no network';
  const reach = [
    read.length > 0 && `reads ${read.join(', ')}`,
    write.length > 0 && `writes ${write.join(', ')}`,
    read.length + write.length === 0 && 'none of your files',
    hosts.length > 0 ? `reaches ${hosts.join(', ')}` : otherwise,
  ];
  return reach.flatMap((it) => (it ? `· ${it}` : [])).join(' ');
}

function reachOfContainer(container: ContainerConfig): string {
  if ('id' in container) return `· ${container.id}, which exists already`;
  const { image, mounts = [], network } = container;
  const sources = mounts.map((it) => (typeof it === 'string' ? it : it.source));
  const named = network === true ? 'the default network' : `the network ${network}`;
  const reach = [
    image,
    sources.length > 0 && `mounts ${sources.join(', ')}`,
    network ? named : 'no network',
  ];
  return reach.flatMap((it) => (it ? `· ${it}` : [])).join(' ');
}
