// Each of Intl's services takes 5 ms to start, which a command would spend on every run.
import { formatLocale } from 'd3-format';

const { format } = formatLocale({ decimal: '.', thousands: ',', grouping: [3], currency: ['', ''], minus: '-' });

let collator: Intl.Collator | undefined;

/** Orders "s2" before "s10". */
export function naturalOrder(a: string, b: string): number {
  // Two plain words, as most groups' names are, need no collator.
  if (!collator && /^[a-z]*$/i.test(a + b) && a.toLowerCase() !== b.toLowerCase())
    return a.toLowerCase() < b.toLowerCase() ? -1 : 1;
  collator ??= new Intl.Collator('en', { numeric: true });
  return collator.compare(a, b);
}

/** "12,626": the same in every locale, as is the rest of the wording. */
export const formatCount: (count: number) => string = format(',.3~f');

/** "1 sample", "12,626 features". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : plural}`;
}

/** "a, b and c", or past `most` items "a, b and 7 more". */
export function listed(items: readonly string[], most = 8): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${formatCount(items.length - most + 1)} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const quoted = (text: string): string => `"${text}"`;

/** A user's text may hold control characters, which a terminal would obey and XML does not allow, or half a character once it is cut. */
export const withoutControls = (text: string): string => text.replace(/(?![\t\n\r])[\p{Cc}\p{Cs}]/gu, '\ufffd');

/** Three significant digits, and never an exponent. */
export const rounded: (value: number) => string = format(',.3~r');

export const percent = (share: number): string => `${rounded(100 * share)}%`;
