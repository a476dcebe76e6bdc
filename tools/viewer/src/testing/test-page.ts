import { provideChromium } from '@fraynet/programs/chromium';
import { chromium, type Page } from 'playwright-core';
import { onTestFinished } from 'vitest';

/** Playwright turns off the rest of Chromium's own traffic. */
const FLAGS = ['--disable-gpu', '--disable-quic'];
/** It only ends a test that hangs. */
const TIMEOUT_MS = 60_000;

export interface TestPage {
  readonly page: Page;
  /** What its console has had at the level of an error, and what its scripts have thrown. */
  readonly errors: string[];
}

/** Opens a URL in a real Chromium, which ends with the test. A small window is cheap to draw without a GPU. */
export async function testPage(url: string, viewport = { width: 800, height: 600 }): Promise<TestPage> {
  const browser = await chromium.launch({ executablePath: await provideChromium(), args: FLAGS });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport });
  const errors: string[] = [];
  page.setDefaultTimeout(TIMEOUT_MS);
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (message) => {
    if (message.type() === 'error') errors.push(message.text());
  });
  await page.goto(url);
  return { page, errors };
}
