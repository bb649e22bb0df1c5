// The kinds of value that an option can take.
import { InvalidArgumentError, Option } from 'commander';

export function asNumber(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** A comma-separated list, added to what earlier uses of the option gave. */
export function asList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').flatMap((item) => item.trim() || [])];
}

export function asPair(text: string): [string, string] {
  const at = text.lastIndexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must be two names joined by "=".');
  return [text.slice(0, at), text.slice(at + 1)];
}

export const choice = (flags: string, help: string, choices: readonly string[]): Option =>
  new Option(flags, help).choices(choices);
