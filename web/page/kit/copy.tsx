import type { ComponentProps } from 'preact';
import { useState } from 'preact/hooks';
import { problem } from '../state/study.ts';
import { Button } from './controls.tsx';

export function CopyButton({ text, children, ...button }: ComponentProps<typeof Button> & { text(): string }) {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      problem.value = { cause: 'The browser does not let this page copy.', remedy: 'Save a file instead.' };
    }
  }
  return (
    <Button kind="quiet" icon="copy" {...button} onClick={copy}>
      <span aria-live="polite">{isCopied ? 'Copied' : children}</span>
    </Button>
  );
}
