// Finds folders that import each other. The tools for this need the TypeScript 5 API, and know no C++.
import { globSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Type imports count too. */
function importsOf(path: string, text: string): string[] {
  if (path.startsWith('cpp/')) return Array.from(text.matchAll(/^#include "(.+)"/gm), ([, name]) => `cpp/${name}`);
  const specifiers = text.matchAll(/\b(?:from|import)[ (]'(\.[^']+)'/g);
  return Array.from(specifiers, ([, name = '']) => posix.join(posix.dirname(path), name));
}

/** The two folders, side by side, that an import crosses between. A folder is part of the one that holds it. */
function crossing(from: string, to: string): [string, string] | undefined {
  const [ours, theirs] = [from.split('/').slice(0, -1), to.split('/').slice(0, -1)];
  const depth = ours.findIndex((name, i) => name !== theirs[i]) + 1;
  if (depth === 0 || depth > theirs.length) return undefined;
  return [ours.slice(0, depth).join('/'), theirs.slice(0, depth).join('/')];
}

/** The shortest cycle through each folder that lies on one, as the imports that make it. */
export function folderCycles(sources: Map<string, string>): string[][] {
  const edges = new Map<string, Map<string, string>>();
  for (const [path, text] of sources) {
    for (const target of importsOf(path, text)) {
      const [from, to] = crossing(path, target) ?? [];
      if (from && to) edges.set(from, (edges.get(from) ?? new Map()).set(to, `${path} imports ${target}`));
    }
  }
  const cycles = new Map<string, string[]>();
  for (const start of edges.keys()) {
    const routes = new Map<string, string[]>([[start, []]]);
    for (const [folder, route] of routes) {
      const last = edges.get(folder)?.get(start);
      if (last) {
        const cycle = [...route, last].sort();
        cycles.set(cycle.join(), cycle);
        break;
      }
      for (const [next, step] of edges.get(folder) ?? []) if (!routes.has(next)) routes.set(next, [...route, step]);
    }
  }
  return [...cycles.values()];
}

export function checkCycles(): void {
  const paths = globSync(['web/**/*.{ts,tsx}', 'cpp/**/*.{cpp,hpp}'], { exclude: ['cpp/tests/**'] }).sort();
  const cycles = folderCycles(new Map(paths.map((path) => [path, readFileSync(path, 'utf8')])));
  for (const cycle of cycles) console.error(`Folders import each other:\n  ${cycle.join('\n  ')}`);
  if (cycles.length > 0) process.exit(1);
}
