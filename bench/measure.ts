// Times and peak memory. Memory is read from /proc, so the benchmark needs Linux.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { median, sum } from 'd3-array';

export interface Measure {
  seconds: number;
  /** The peak of the whole process, its runtime included. */
  megabytes?: number | undefined;
  /** Set when only a share of the work was done, and the time was scaled up. */
  extrapolated?: boolean;
  /** A summary of the result, on which both sides must agree. */
  check?: number | null | undefined;
}

/** The Node that started `npm run bench`, and so would run an installed command. The toolchain's takes twice as long to start. */
export const USERS_NODE = process.env.npm_node_execpath ?? process.execPath;

// Node reads these certificates before it runs anything, which takes longer than starting does. foldrank needs none.
delete process.env.NODE_EXTRA_CA_CERTS;

export const beside = (name: string): string => join(import.meta.dirname, name);

/** One figure from a process's entry in /proc; NaN once the process has ended. */
export function megabytesOf(process: number, field: string): number {
  const text = readFileSync(`/proc/${process}/status`, 'utf8');
  return (1024 * Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(text)?.[1])) / 1e6;
}

export const peakMegabytes = (process: number): number => megabytesOf(process, 'VmHWM');

/** Seconds that have passed or, if asked, that this process and its ended children have spent on all cores. */
function now(): number {
  if (!process.env.BENCH_PROCESSOR_TIME) return performance.now() / 1000;
  const { user, system } = process.cpuUsage();
  // Fields 16 and 17 are the children's, in hundredths of a second.
  const children = readFileSync('/proc/self/stat', 'utf8').split(') ')[1]?.split(' ').slice(13, 15) ?? [];
  return (user + system) / 1e6 + sum(children, Number) / 100;
}

export async function timed<T>(work: () => Promise<T>): Promise<[number, T]> {
  const start = now();
  const result = await work();
  return [now() - start, result];
}

/** The median time of five runs, or of as many as begin within two seconds. All else is the first run's. */
export async function medianOfRuns(run: () => Promise<Measure>): Promise<Measure> {
  const first = await run();
  const times = [first.seconds];
  while (times.length < 5 && sum(times) < 2) times.push((await run()).seconds);
  return { ...first, seconds: median(times) ?? Number.NaN };
}

/** Runs a script that times itself. */
export function reportedBy(program: string, ...args: string[]): Measure {
  return JSON.parse(execFileSync(program, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }));
}

/** Times a process from its start to its end, reading all that it prints. Its memory is sampled every 10 ms. */
export async function wholeProcess(program: string, args: string[], refusal?: RegExp): Promise<Measure> {
  let megabytes = 0;
  let said = '';
  const [seconds, [code]] = await timed(() => {
    const child = spawn(program, args);
    const sampler = setInterval(() => {
      megabytes = peakMegabytes(child.pid ?? 0) || megabytes;
    }, 10);
    child.on('exit', () => clearInterval(sampler)).stdout.resume();
    child.stderr.on('data', (text) => {
      said += text;
    });
    return once(child, 'close');
  });
  if (refusal ? !refusal.test(said) : code !== 0)
    throw new Error(`${args.join(' ')} ended with status ${code}: ${said}`);
  return { seconds, megabytes };
}
