import { rmSync } from 'node:fs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs `work`, then removes the paths that it has left in `litter`, even if it fails or is interrupted. */
export async function withoutLitter(work: (litter: Set<string>) => Promise<void>): Promise<void> {
  const litter = new Set<string>();
  function sweep(): void {
    for (const path of litter) rmSync(path, { recursive: true, force: true });
    for (const signal of SIGNALS) process.off(signal, stop);
  }
  function stop(signal: NodeJS.Signals): void {
    sweep();
    process.kill(process.pid, signal);
  }
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    await work(litter);
  } finally {
    sweep();
  }
}
