// Drives the built page, dist/index.html, in real browsers.
/// <reference lib="esnext.typedarrays" />
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import puppeteer, { type Browser, type ElementHandle, type Page } from 'puppeteer-core';
import { onPath, root } from './needs.ts';

export const pageUrl = pathToFileURL(join(root, 'dist/index.html')).href;

interface NamedFile {
  name: string;
  content: string | Uint8Array;
}

declare global {
  interface Window {
    downloads: { name: string; blob: Blob | undefined }[];
  }
}

export function launch(name: string): Promise<Browser> {
  return puppeteer.launch({
    browser: name === 'firefox' ? 'firefox' : 'chrome',
    executablePath: onPath(name),
    // Chromium's sandbox cannot start in most containers, and only our own page is ever opened.
    args: name === 'firefox' ? [] : ['--no-sandbox'],
    timeout: 120_000,
  });
}

/** A path, or every file under it, as `{ name, content }`. */
function filesAt(path: string): NamedFile[] {
  if (!statSync(path).isDirectory()) return [{ name: basename(path), content: readFileSync(path) }];
  return readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((file) => ({ name: relative(join(path, '..'), file), content: readFileSync(file) }));
}

/** Runs in the page: keeps what would be saved, which works alike in both browsers. */
function catchDownloads() {
  const blobs = new Map();
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    window.downloads.push({ name: this.download, blob: blobs.get(this.href) });
  };
}

/** Runs in the page: the visible element that matches `selector` and goes by this name. */
function named(selector: string, name: string): Element | undefined {
  const nameOf = (element: Element) =>
    element.ariaLabel ?? (element.querySelector(':scope > span') ?? element).textContent;
  const visible = [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  const names = visible.map((element) => nameOf(element).trim());
  return visible[names.indexOf(name)] ?? visible[names.findIndex((other) => other.startsWith(name))];
}

/** One tab with the page open. Every action waits until the page is at rest again. */
export class App {
  readonly page: Page;
  errors: string[] = [];
  /** The questions that the page asked. Each was answered with `agrees`. */
  questions: string[] = [];
  agrees = true;

  constructor(page: Page) {
    this.page = page;
    page.setDefaultTimeout(90_000);
    page.on('dialog', (dialog) => {
      this.questions.push(dialog.message());
      void (this.agrees ? dialog.accept() : dialog.dismiss());
    });
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  static async open(browser: Browser, { url = pageUrl, width = 1440, height = 900 } = {}) {
    const app = new App(await browser.newPage());
    await app.page.setViewport({ width, height });
    await app.page.goto(url);
    if (!(await app.page.$('main'))) throw new Error(`The page did not start. ${app.errors.join(' ')}`);
    await app.page.evaluate(catchDownloads);
    return app;
  }

  async idle() {
    await this.page.bringToFront();
    await this.page.evaluate(async () => {
      const deadline = Date.now() + 150_000;
      for (let calm = 0; calm < 4; ) {
        if (document.hidden) throw new Error('The tab is hidden, so it will draw nothing');
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 10)));
        const busy = document.querySelector('[data-busy], [aria-busy=true]');
        if (busy && Date.now() > deadline) throw new Error(`The page stays busy: ${busy.outerHTML.slice(0, 300)}`);
        calm = busy ? 0 : calm + 1;
      }
    });
  }

  /** Drops paths of files or folders, or `{ name, content }`, without waiting for the result. */
  async startDrop(...items: (string | NamedFile)[]) {
    const files = items
      .flatMap((item) => (typeof item === 'string' ? filesAt(item) : item))
      .map(({ name, content }) => ({ name, base64: Buffer.from(content).toString('base64') }));
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of files) dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, files);
  }

  async drop(...items: (string | NamedFile)[]) {
    await this.startDrop(...items);
    await this.idle();
  }

  async find(selector: string, name: string) {
    const found = await this.page.waitForFunction(named, { timeout: 20_000 }, selector, name).catch((cause) => {
      throw new Error(`Nothing is called "${name}". ${this.errors.join(' ')}`, { cause });
    });
    return found as ElementHandle;
  }

  /** Clicks the button, view, tick box, choice or disclosure with this name, or else one that starts with it. */
  async click(name: string) {
    // A view is listed only while its step is the current one.
    await this.page.$$eval(
      'nav ul[hidden] button',
      (buttons, name) => buttons.find((button) => button.textContent === name)?.click(),
      name,
    );
    const element = await this.find('button, summary, label:has([type=checkbox], [type=radio])', name);
    await element.click();
    await this.idle();
  }

  /** Sets the field with this label: a list to the option with this text, and any other to this value. */
  async set(label: string, value: string | number) {
    const field = await this.find('label.field', label);
    await field.evaluate((field, value) => {
      const control = field.querySelector('select, input, textarea') as HTMLSelectElement;
      const option = [...(control.options ?? [])].find(({ text }) => text.startsWith(value));
      if (control.options && !option) throw new Error(`There is no option "${value}"`);
      control.value = option?.value ?? value;
      for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
    }, String(value));
    await this.idle();
  }

  text(selector = 'main') {
    // biome-ignore lint/performance/useDomNodeTextContent: the text as the user sees it is what is wanted
    return this.page.$eval(selector, (element) => (element as HTMLElement).innerText);
  }

  /** The rows of the table with this title, as objects keyed by its headings. */
  table(title: string) {
    return this.page.$eval(`table[aria-label="${title}"]`, (table) => {
      const [head = [], ...rows] = [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent.trim()));
      return rows.map((row) => Object.fromEntries(row.map((cell, j) => [head[j], cell])));
    });
  }

  /** Clicks the named button, and gives the file that it saves as `{ name, content }`. */
  async download(button: string) {
    await this.click(button);
    await this.page.waitForFunction(() => window.downloads.length > 0);
    const { name, base64 } = await this.page.evaluate(async () => {
      const { name, blob } = window.downloads.shift() ?? {};
      if (!blob) throw new Error('Nothing was saved');
      return { name, base64: (await blob.bytes()).toBase64() };
    });
    return { name, content: Buffer.from(base64, 'base64') };
  }

  /** Whether the browser would ask before closing the tab. */
  wouldWarn() {
    return this.page.evaluate(() => !window.dispatchEvent(new Event('beforeunload', { cancelable: true })));
  }

  async screenshot(path: string, { fullPage = true } = {}) {
    await this.idle();
    await this.page.screenshot({ path, fullPage });
  }
}
